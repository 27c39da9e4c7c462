{% from "clusters/plain.sql" import plain %}
-- Each value of the rows to label, with the clusters' spelling of it: the same text if they know
-- it, or else one with the same plain spelling, or else NULL.
-- One row: (attribute, value, known).
with cells as (
    {%+ filter nest %}{% include "clusters/cells.sql" %}{% endfilter %}

),

seen as (
    select
        *,
        {{ plain("value") | nest(2) }} as plain
    from (select distinct attribute, value from cells where value is not null) as distinct_cells
),

known as (
    select
        *,
        {{ plain("value") | nest(2) }} as plain
    from (
        select entry.attribute, entry.value
        from (select {{ db.explode("profile") }} as entry from {{ clusters }}) as entries
        union
        select side.key, {{ db.explode("side.value") }}
        from (select {{ db.explode("map_entries(region)") }} as side from {{ clusters }}) as sides
    ) as held
)

select
    seen.attribute,
    seen.value,
    coalesce(min(known.value) filter (where known.value = seen.value), min(known.value)) as known
from seen
left join known on known.attribute = seen.attribute and known.plain = seen.plain
where seen.attribute in (select attribute from known)
group by seen.attribute, seen.value
