{# A cast may write a small decimal with an exponent. #}
{% macro digits(number, decimals) %}translate(format_number({{ number }}, {{ decimals }}), ',.', ''){% endmacro %}
