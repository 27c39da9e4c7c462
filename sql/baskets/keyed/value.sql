{# An entry's value, in a type whose sums do not depend on their order. #}
{% macro summable(is_exact) %}coalesce({{ "value" if is_exact else "cast(value as decimal(28, 9))" }}, 0){% endmacro %}
