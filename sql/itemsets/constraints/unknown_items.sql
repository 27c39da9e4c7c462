-- The named items that the data does not have, the first few with the items that are nearest, if any is near.
with unknown as (
    select value as name from {{ matches }} where known is null
),

distances as (
    select name, item, levenshtein(lower(name), lower(item)) as distance
    from (select name from unknown order by name limit 5) as first_unknown
    cross join (select distinct cast({{ column }} as string) as item from {{ items | nest }} as known) as items
),

near as (
    select
        name, item, distance,
        min(distance) over (partition by name) as least_distance,
        row_number() over (partition by name order by distance, item) as place
    from distances
    where distance * 2 <= length(name) or contains(lower(item), lower(name))
)

select unknown.name, near.item
from unknown
left join near on near.name = unknown.name and distance = least_distance and place <= 3
order by unknown.name, near.item
