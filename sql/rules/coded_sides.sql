-- The sides with their items as codes, in descending order.
-- One row: (side, segment, items, codes).
with coded as (
    select entries.side, {{ db.descending("array_agg(code)") }} as codes
    from (select side, segment, {{ db.explode("items") }} as value from {{ sides }}) as entries
    join {{ dictionary }} as dictionary on dictionary.segment = entries.segment and dictionary.value = entries.value
    group by entries.side
)

select sides.side, sides.segment, sides.items, coded.codes
from {{ sides }} as sides
join coded on coded.side = sides.side
