{% import "times.sql" as times %}

{# Any value as a point in time. Text may end in its offset from UTC. #}
{% macro moment(value) -%}
{% set is_time = "left(lower(typeof(%s)), 4) in ('date', 'time')" % value %}
{% set offset = db.matches("cast(%s as string)" % value, ".*:[0-9.]+(Z|[+-][0-9:]+) *") %}
{{ times.moment(value, "(not %s and %s)" % (is_time, offset)) }}
{%- endmacro %}

{# A column as a number or a time. What cannot be read as one, NaN too, is NULL. #}
{% macro amount(column, type, in_utc=true, layout=none) -%}
{% if type == "double" -%}
nullif(try_cast({{ column }} as double), cast('nan' as double))
{%- elif layout -%}
coalesce({{ times.moment(times.parsed(column, layout), "false") }}, case when {{ db.matches("cast(%s as string)" % column, "[0-9]{4}-.*") }} then {{ moment(column) }} end)
{%- elif in_utc -%}
{{ moment(column) }}
{%- else -%}
try_cast({{ column }} as {{ type }})
{%- endif %}
{%- endmacro %}

{# An edge, to be compared with an amount. #}
{% macro edge_at(text, type, in_utc=true) -%}
{{ times.moment_at(text) if in_utc and type != "double" else "cast(%s as %s)" % (text | literal, type) }}
{%- endmacro %}

{% macro amount_text(amount, type) -%}
{{ "cast(%s as string)" % amount if type == "double" else times.moment_text(amount) }}
{%- endmacro %}
