-- The clusters in the source's own names and values. The profile has the lift of each value among
-- a cluster's rows, which is what finds the nearest cluster. It is saved, so it leaves out rare values
-- that no region shows.
-- One row: (cluster, candidate, region, frequency, support, expected, predicate, profile).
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

lifts as (
    select
        chosen.candidate,
        array_sort(array_agg({{ db.record({
            "attribute": "domains.name",
            "value": "domains.label",
            "lift": "cast(profiles.frequency as double) * domains.total / chosen.frequency / domains.frequency"}) }})) as profile
    from chosen
    join {{ profiles }} as profiles on profiles.candidate = chosen.candidate
    join {{ domains }} as domains on domains.value = profiles.value
    left join (select distinct value from side_values) as shown on shown.value = domains.value
    where shown.value is not null or (
        domains.frequency * {{ floor.one_in }} >= domains.total
        and domains.frequency >= case{% for values, rows in floor.rows_by_values.items() %} when domains.domain_size <= {{ values }} then {{ rows }}{% endfor %} end
    )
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
    lifts.profile
from chosen
join regions on regions.candidate = chosen.candidate
join lifts on lifts.candidate = chosen.candidate
