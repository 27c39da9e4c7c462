-- The named items that the data does not have, the first few with an item that is spelt much like it.
with unknown as (
    select value as name from {{ matches }} where known is null
),

distances as (
    select name, item, levenshtein(lower(name), lower(item)) as distance
    from (select name from unknown order by name limit 5) as first_unknown
    cross join (select distinct cast(value as string) as item from {{ dictionary }}) as items
)

select unknown.name, min_by(distances.item, {{ db.record({"distance": "distance", "item": "distances.item"}) }})
from unknown
left join distances on distances.name = unknown.name and distance <= {{ db.divide("length(unknown.name)", 6) }}
group by unknown.name
order by unknown.name
