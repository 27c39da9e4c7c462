{% set labels %}
{% for alias, name in columns.items() %}

    {{ (name ~ "=") | literal }} || {{ binned[alias] | nest if alias in binned else "cast(%s as string)" % alias }}{{ "," if not loop.last else "\n" }}
{%- endfor %}
{% endset %}
{{ db.list(labels) }}
