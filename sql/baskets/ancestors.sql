{% from "macros/common.sql" import label %}
select {{ label("item", item_type) }} as item, category as ancestor from {{ categories }} where item is not null
union
select narrow.category, wide.category
from {{ categories }} as narrow
join {{ categories }} as wide on wide.listed = narrow.listed and wide.depth > narrow.depth
