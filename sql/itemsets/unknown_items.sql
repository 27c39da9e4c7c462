-- The named items that the data does not have, each with an item that is spelt much like it.
with unknown as (
    select name
    from (select {{ db.explode(db.list(items.texts | map("literal") | join(", "))) }} as name) as named
    anti join {{ dictionary }} as dictionary on {{ items.meet("dictionary.value") }} = {{ items.meet("name") }}
),

distances as (
    select name, item, levenshtein(lower(name), lower(item)) as distance
    from unknown
    cross join (select distinct cast(value as string) as item from {{ dictionary }}) as items
)

select unknown.name, min_by(distances.item, {{ db.record({"distance": "distance", "item": "distances.item"}) }})
from unknown
left join distances on distances.name = unknown.name and distance <= {{ db.divide("length(unknown.name)", 6) }}
group by unknown.name
order by unknown.name
