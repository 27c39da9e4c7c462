{% from "macros/items.sql" import is_of %}
-- Items that have no category.
select items.value as item
from {{ matches }} as items
anti join {{ categories }} as categories on categories.item = items.value
{% if attributes %}
where not {{ is_of("items.value", attributes) }}
{% endif %}
