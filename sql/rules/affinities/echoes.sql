-- A category that is in no more baskets than one of its members would only repeat that member's sets.
-- One row: (segment, item).
with counted as (
    select items.segment, items.item, items.count, dictionary.value
    from {{ items }} as items
    join {{ dictionary }} as dictionary on dictionary.segment = items.segment and dictionary.code = items.item
)

select distinct categories.segment, categories.item
from {{ ancestors | nest(0) }} as ancestors
join counted as members on members.value = ancestors.item
join counted as categories on categories.value = ancestors.ancestor and categories.segment = members.segment
{% if wanted is not none %}
anti join {{ wanted }} as wanted on wanted.segment = categories.segment and array_contains(wanted.included, categories.item)
{% endif %}
where categories.count = members.count
