{% macro read(column, way, type) %}
{% if way == "cast" %}cast({{ column }} as {{ type }})
{%- elif way == "json" %}({{ column }} ->> '$')
{%- elif way == "json list" %}{{ db.transform(column, "x", "(x ->> '$')") }}
{%- elif way == "float" %}{{ db.without_nan(column) }}
{%- elif way == "float list" %}{{ db.transform(column, "x", "case when not isnan(x) then x end") }}
{%- elif way == "written number" %}case when lower({{ column }}) <> 'nan' then {{ column }} end
{%- elif way == "exact" %}{{ db.exact(column) }}
{%- else %}{{ column }}
{%- endif %}
{% endmacro %}
select
{% for alias, (name, way, type) in columns.items() %}
    {{ read(name | identifier, way, type) }} as {{ alias }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ relation }}
{% if where %}
where (
    {{ where | verbatim }}
)
{% endif %}
