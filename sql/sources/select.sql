{% macro read(name, way, type) %}
{% set column = name | identifier %}
{% if way == "cast" %}cast({{ column }} as {{ type }})
{%- elif way == "json" %}({{ column }} ->> '$')
{%- elif way == "json list" %}{{ db.transform(column, "x", "(x ->> '$')") }}
{%- elif way == "float" %}{{ db.without_nan(column) }}
{%- elif way == "float list" %}{{ db.transform(column, "x", "case when not isnan(x) then x end") }}
{%- elif way == "exact" %}{{ db.exact(column) }}
{%- else %}{{ column }}
{%- endif %}
{% endmacro %}
select
{% for alias, column in columns.items() %}
    {{ read(*column) }} as {{ alias }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ relation }}
{% if where %}
where (
    {{ where | verbatim }}
)
{% endif %}
