-- The regions in the source's own names and values, each with the condition that picks its rows.
-- One row: (candidate, region, predicate).
with side_values as (
    select
        members.candidate, domains.attribute, domains.name, domains.label,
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
        select candidate, {{ db.explode("members") }} as value from {{ sides }} as sides semi join {{ chosen }} as chosen using (candidate)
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
        {% endfor %}
        end as test
    from (select *, {{ db.join_text(db.transform("labels", "x", db.quoted("x")), "', '") }} as listing from sides) as listed
)

select
    candidate,
    {{ db.map(db.ordered_list("name", "attribute"), db.ordered_list("labels", "attribute")) }} as region,
    {{ db.join_text(db.ordered_list("test", "attribute"), "' and '") }} as predicate
from conditions
group by candidate
