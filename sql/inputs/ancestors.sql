{% from "inputs/macros.sql" import label %}
select {{ label("item", item_type) }} as item, category as ancestor from {{ categories }}
union
select narrow.category, wide.category
from {{ categories }} as narrow
join {{ categories }} as wide on wide.item = narrow.item and wide.depth > narrow.depth
