-- Items that have no category.
select items.value as item
from {{ matches }} as items
anti join {{ categories }} as categories on categories.item = items.value
