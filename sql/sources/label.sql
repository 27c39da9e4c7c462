{% from "macros/common.sql" import label %}
{{ label(column, type) }}
