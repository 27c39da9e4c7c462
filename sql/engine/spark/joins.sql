{# Spark chooses the sides of a join by their real sizes, and can spill either. #}
{% macro looked_up(columns, rows) %}select {{ columns }} from {{ rows }}{% endmacro %}
{% macro planned_apart() %}{% endmacro %}
