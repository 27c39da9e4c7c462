{# The rows of a group. `carried` names the columns that go along with each row's values. Where equal
   rows were merged, that is their weight: how many each stands for. #}
{% macro rows_in_group(carried) %}{{ "cast(sum(weight) as bigint)" if "weight" in carried else "count(*)" }}{% endmacro %}
