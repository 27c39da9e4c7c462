{% from "inputs/macros.sql" import also %}
{% set others = also(entries.keys | list + entries.by | list + entries.amounts, "entries") %}
{% set item = "cast(entries.item as string)" if as_text else "entries.item" %}
with entries as (
    {{ entries | nest }}
)

select categories.category as item{{ others }}
from entries
{{ "join" if beside else "left join" }} {{ categories }} as categories on categories.item = {{ item }}
{% if beside %}
union all
select {{ item }} as item{{ others }}
from entries
{% endif %}
