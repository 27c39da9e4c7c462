{# The rows of a group. Where equal rows were merged, each has a weight: how many it stands for. #}
{% macro rows_in_group(weighted) %}{{ "cast(sum(weight) as bigint)" if weighted else "count(*)" }}{% endmacro %}
