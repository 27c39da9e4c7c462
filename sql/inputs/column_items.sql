{% from "inputs/macros.sql" import label %}
{% set labels %}
{% for alias, name in columns.items() %}

    {{ (name ~ "=") | literal }} || {{ binned[alias] | nest if alias in binned else label(alias, types[alias]) }}{{ "," if not loop.last else "\n" }}
{%- endfor %}
{% endset %}
{{ db.list(labels) }}
