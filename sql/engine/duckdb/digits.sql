{# An exact number with so many decimals, as the text of a whole number: 1.50 is 150. #}
{% macro digits(number, decimals) %}replace(cast({{ number }} as string), '.', ''){% endmacro %}
