{% from "inputs/macros.sql" import label %}
{{ label(column, type) }}
