{% from "macros/common.sql" import also %}
-- The findings, with codes turned back into items. The plain lift takes no notice of basket size.
with decoded as (
    select
        members.segment,
        members.place,
        array_sort(array_agg(dictionary.value)) as items,
        array_sort(array_agg(items.count)) as item_counts
    from (select segment, place, {{ db.explode("codes") }} as item from {{ best }}) as members
    join {{ dictionary }} as dictionary on dictionary.segment = members.segment and dictionary.code = members.item
    join {{ items }} as items on items.segment = members.segment and items.item = members.item
    group by members.segment, members.place
)

select
    best.segment, best.codes, best.place{{ also(by, "segments") }},
    decoded.items,
    best.count,
    best.expected,
    best.count / best.expected as ratio,
    {{ db.reduce("item_counts", "best.count / segments.baskets", "lift", "item_count", "lift * segments.baskets / item_count") }} as lift,
    best.adjusted_p{{ also(extra, "best") }}
from {{ best }} as best
join decoded on decoded.segment = best.segment and decoded.place = best.place
join {{ segments }} as segments on segments.segment = best.segment
