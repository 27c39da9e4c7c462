{# The condition for one bin. NaN sorts above every number, so the last bin has to rule it out. #}
{% import "times.sql" as times %}
{% from "sources/bins_amount.sql" import amount %}
{% set is_zoned = column_type in times.zoned_types %}
{% set read_as = type if type != "timestamp" else times.zoned if is_zoned else times.zoneless %}
{% set value = times.parsed(column, layout) if layout else "try_cast(%s as %s)" % (column, read_as) %}
{% macro edge(text) %}{{ text if type == "double" else read_as ~ " " ~ (text ~ "+00" * is_zoned) | literal }}{% endmacro %}
{% if low is none %}
{{ value }} < {{ edge(high) }}
{% elif high is none %}
{{ amount(column, type) if type == "double" else value }} >= {{ edge(low) }}
{% else %}
{{ value }} >= {{ edge(low) }} and {{ value }} < {{ edge(high) }}
{% endif %}
