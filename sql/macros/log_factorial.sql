{% macro log_factorial(n) %}
{# Stirling's series for (n + 8)!, divided back down: good to 1e-12 even for n = 0. #}
({{ n }} + 8.5e0) * ln({{ n }} + 8) - ({{ n }} + 8) + ln(2 * pi()) / 2
    + 1 / (12 * ({{ n }} + 8)) - 1 / (360 * pow({{ n }} + 8, 3))
    + 1 / (1260 * pow({{ n }} + 8, 5)) - 1 / (1680 * pow({{ n }} + 8, 7))
    - ln({% for i in range(1, 9) %}({{ n }} + {{ i }}){{ " * " if not loop.last else "" }}{% endfor %})
{%- endmacro %}
