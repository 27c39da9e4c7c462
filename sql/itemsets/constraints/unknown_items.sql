-- The named items that the data does not have, the first few with the nearest item, if any is near.
with unknown as (
    select value as name from {{ matches }} where known is null
),

distances as (
    select name, item, levenshtein(lower(name), lower(item)) as distance, contains(lower(item), lower(name)) as holds_name
    from (select name from unknown order by name limit 5) as first_unknown
    cross join (select distinct cast(value as string) as item from {{ dictionary }}) as items
)

select unknown.name, min_by(distances.item, {{ db.record({"distance": "distance", "item": "distances.item"}) }})
from unknown
left join distances on distances.name = unknown.name and (holds_name or distance * 2 <= length(unknown.name))
group by unknown.name
order by unknown.name
