{% from "macros/common.sql" import also %}
{% set basket = (entries.keys | list + entries.by | list + entries.amounts | reject("eq", "value") | list) | join(", ") %}
{% set value = "" if not entries.value_type else ", value" if entries.one_row_each else ", null as value" %}
select {{ basket }}{{ value }}, item
from (
    select {{ basket }}{{ value if entries.one_row_each else "" }}, {{ db.explode(items) | nest }} as item
    from {{ baskets }}
) as cells
where item is not null
