{% from "macros/common.sql" import label %}
{% set basket = (entries.keys | list + entries.by | list + entries.amounts) | join(", ") %}
select {{ basket }}, {{ label("item", entries.item_type) }} as item
from {{ entries.rows | nest(0) }} as entries
union all
select {{ basket }}, item
from {{ added | nest(0) }} as attributes
