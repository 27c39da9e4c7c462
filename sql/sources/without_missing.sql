{% from "macros/common.sql" import literals %}
{% macro known(value, type) %}case when {{ "cast(%s as string) not in (%s)" % (value, literals(texts)) if type == "text" else "%s not in (%s)" % (value, numbers | join(", ")) }} then {{ value }} end{% endmacro %}
select
{% for name, (kind, is_list) in columns.items() %}
{% set column = name | identifier %}
    {{ "" if not kind else (db.transform(column, "x", known("x", kind)) if is_list else known(column, kind)) ~ " as " }}{{ column }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ relation }}
