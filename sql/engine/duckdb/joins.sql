{#
  The side of a join to keep in the hash table. DuckDB takes an unnest for as many rows as go into
  it, and so would rather keep every item of every basket. Unnested from one list, these rows pass
  for a single one.
#}
{% macro looked_up(columns, rows) %}select unnest(list(struct_pack({{ columns }})), max_depth := 2) from {{ rows }}{% endmacro %}

{# Before a CTE that is to be planned on its own. #}
{% macro planned_apart() %}materialized {% endmacro %}
