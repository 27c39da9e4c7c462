{% from "macros/common.sql" import also %}
{# Each pair twice, once from either value, with any more of its columns. #}
{% macro both_ways(pairs, more=()) -%}
select value, other_value{{ also(more) }} from {{ pairs }}
union all
select other_value, value{{ also(more) }} from {{ pairs }}
{%- endmacro %}
