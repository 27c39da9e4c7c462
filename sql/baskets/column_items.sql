{% set labels %}
{% for prefix, text in cells %}

    {{ prefix | literal }} || {{ text | nest }}{{ "," if not loop.last else "\n" }}
{%- endfor %}
{% endset %}
{{ db.list(labels) }}
