-- The items in the most baskets.
-- One row: (the item or its name, baskets).
select {{ "coalesce(max(names.name), cast(value as string))" if names else "cast(value as string)" }}, cast(sum(count) as bigint) as baskets
from {{ items }} as items
join {{ dictionary }} as dictionary on dictionary.segment = items.segment and dictionary.code = items.item
{% if names %}
left join {{ names.table }} as names on names.item = dictionary.value
{% endif %}
group by value
order by baskets desc, value
limit {{ top }}
