{# Stored columns as sort keys, spelt out so that no setting changes them. #}
{% macro order_by(keys, of) %}{% for key in keys %}{{ of }}.{{ key }}{{ " asc" if " " not in key else "" }} nulls last{{ ", " if not loop.last else "" }}{% endfor %}{% endmacro %}
