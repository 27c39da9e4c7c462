-- The clusters in the source's own names and values. `lifts` says how many times commoner each value is
-- among a cluster's rows than in the table, which finds the nearest cluster. It is saved, so it
-- leaves out values that could name a person, unless a region shows them.
-- One row: (cluster, candidate, region, frequency, support, expected, predicate, lifts).
with chosen as (
    select *, cast(row_number() over (order by place) as int) as cluster from {{ chosen }}
),

side_values as (
    select
        members.candidate, domains.value, domains.attribute, domains.name, domains.label,
    {% if ranges %}
        case
            when domains.attribute not in ({{ ranges | join(", ") }}) then try_cast(domains.label as double)
            when domains.label like 'below %' then cast('-inf' as double)
            when domains.label like 'from %' then cast('inf' as double)
            else coalesce(try_cast(substr(domains.label, 2, instr(domains.label, ',') - 2) as double), 0)
        end as amount
    {% else %}
        try_cast(domains.label as double) as amount
    {% endif %}
    from (
        select candidate, {{ db.explode("members") }} as value from {{ sides }} as sides semi join chosen using (candidate)
    ) as members
    join {{ domains }} as domains on domains.value = members.value
),

-- Numbers and ranges go from low to high. Text goes by its letters, and so do ranges of dates.
sides as (
    select candidate, attribute, name, {{ db.ordered_list("label", "ordinal") }} as labels
    from (
        select *, row_number() over (partition by candidate, attribute order by amount nulls last, label) as ordinal
        from side_values
    ) as ordered
    group by candidate, attribute, name
),

conditions as (
    select
        *,
        case attribute
        {% for number, ranges in ranges.items() %}
            when {{ number }} then '(' || {{ db.join_text(db.transform("labels", "x", ranges | nest(3)), "' or '") }} || ')'
        {% endfor %}
        {% for number, column in listed.items() %}
            when {{ number }} then {{ column | literal }} || ' in (' || listing || ')'
        {% else %}
            when 0 then ''
        {% endfor %}
        end as test
    from (select *, {{ db.join_text(db.transform("labels", "x", db.quoted("x")), "', '") }} as listing from sides) as listed
),

regions as (
    select
        candidate,
        {{ db.map(db.ordered_list("name", "attribute"), db.ordered_list("labels", "attribute")) }} as region,
        {{ db.join_text(db.ordered_list("test", "attribute"), "' and '") }} as predicate
    from conditions
    group by candidate
),

-- A value of a column with many is saved only if it is clearly commoner in some cluster.
safe_values as (
    select domains.value
    from chosen
    join {{ frequencies }} as inside on inside.candidate = chosen.candidate
    join {{ domains }} as domains on domains.value = inside.value
    where domains.frequency * {{ floor.one_in }} >= domains.total and case
        when domains.domain_size <= {{ floor.few_values }} then domains.frequency >= {{ floor.rows_of_few }}
        when domains.domain_size <= {{ floor.many_values }} then domains.frequency >= {{ floor.rows_of_many }}
            and inside.frequency >= 2 * domains.frequency / domains.total * chosen.frequency + {{ floor.rows_of_many }}
    end
),

saved_lifts as (
    select
        chosen.candidate,
        array_sort(array_agg({{ db.record({
            "attribute": "domains.name",
            "value": "domains.label",
            "lift": "cast(frequencies.frequency as double) * domains.total / chosen.frequency / domains.frequency"}) }})) as lifts
    from chosen
    join {{ frequencies }} as frequencies on frequencies.candidate = chosen.candidate
    join {{ domains }} as domains on domains.value = frequencies.value
    left join (select distinct value from side_values) as shown on shown.value = domains.value
    where shown.value is not null or domains.value in (select value from safe_values)
    group by chosen.candidate
)

select
    chosen.cluster,
    chosen.candidate,
    regions.region,
    chosen.frequency,
    chosen.frequency / chosen.total as support,
    chosen.expected,
    regions.predicate,
    saved_lifts.lifts
from chosen
join regions on regions.candidate = chosen.candidate
join saved_lifts on saved_lifts.candidate = chosen.candidate
