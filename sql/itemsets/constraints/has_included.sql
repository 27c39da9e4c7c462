{% from "macros/itemsets.sql" import shared %}
{# Whether a list of codes has every included item, and an item of each included column. #}
{% macro has_included(include, codes) %}
{%- if include.texts %}{{ shared("wanted.included", codes) }} = {{ include.texts | length }}{% endif %}
{%- for group in include.groups %}{{ " and " if include.texts or not loop.first else "" }}{{ shared(codes, "wanted.one_of_%d" % loop.index) }} > 0{% endfor %}
{%- endmacro %}
