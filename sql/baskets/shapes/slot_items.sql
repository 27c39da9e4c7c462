{% from "macros/common.sql" import label %}
{% set slots %}
{% for alias, type in types.items() %}

    {{ "regexp_replace(%s, '[.]0$', '')" % alias if alias in pointed else db.tidy(alias) if alias in untidy else label(alias, type) if as_text else alias }}{{ "," if not loop.last else "\n" }}
{%- endfor %}
{% endset %}
{{ db.filter(db.list(slots), "item", "item is not null") }}
