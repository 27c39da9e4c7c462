-- The items in the most baskets.
-- One row: (item, baskets).
select cast(value as string), cast(sum(count) as bigint) as baskets
from {{ items }} as items
join {{ dictionary }} as dictionary on dictionary.segment = items.segment and dictionary.code = items.item
group by value
order by baskets desc, value
limit {{ top }}
