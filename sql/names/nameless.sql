{% from "macros/common.sql" import label %}
select {{ label("item", names.item_type) }}, count(*) over ()
from (select distinct item from {{ items | nest }} as items) as shown
anti join {{ names.table }} as names using (item)
{% if names.item_type == "VARCHAR" %}
{# Categories and attributes, as in aisle=tea, say what they are. #}
where not contains(item, '=')
{% endif %}
order by 1 asc
limit 3
