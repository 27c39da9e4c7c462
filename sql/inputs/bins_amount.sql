{# A column as a number or a date. What cannot be read as one, NaN too, is NULL. #}
{% macro amount(column, type) -%}
{% if type == "double" -%}
nullif(try_cast({{ column }} as double), cast('nan' as double))
{%- else -%}
try_cast({{ column }} as {{ type }})
{%- endif %}
{%- endmacro %}
