{# The condition for one bin. NaN sorts above every number, so the last bin has to rule it out. #}
{% from "inputs/bins_amount.sql" import amount %}
{% set value = "try_cast(%s as %s)" % (column, type) %}
{% macro edge(text) %}{{ text if type == "double" else type ~ " " ~ text | literal }}{% endmacro %}
{% if low is none %}
{{ value }} < {{ edge(high) }}
{% elif high is none %}
{{ amount(column, type) }} >= {{ edge(low) }}
{% else %}
{{ value }} >= {{ edge(low) }} and {{ value }} < {{ edge(high) }}
{% endif %}
