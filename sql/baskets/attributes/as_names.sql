{% from "macros/items.sql" import is_of %}
select item, item as name
from {{ rows | nest(0) }} as entries
where {{ is_of("item", entries.attributes) }}
