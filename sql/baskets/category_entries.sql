{% from "macros/common.sql" import also, label %}
{% set others = also(entries.keys | list + entries.by | list + entries.amounts, "entries") %}
with entries as {{ entries.rows | nest(0) }}

select categories.category as item{{ others }}
from entries
{{ "join" if beside else "left join" }} {{ categories }} as categories on categories.item = entries.item
{% if beside %}
union all
select {{ label("entries.item", entries.item_type) }} as item{{ others }}
from entries
{% endif %}
