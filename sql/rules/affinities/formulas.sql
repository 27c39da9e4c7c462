{# Minus the logarithm of a bound on the Poisson tail: half the deviance, and Stirling's term. #}
{% macro evidence(count, expected) %}
{{ count }} * ln(greatest({{ count }}, 1) / {{ expected }}) - {{ count }} + {{ expected }}
    + ln(greatest(1, sqrt(2 * pi() * {{ count }}) * abs({{ count }} - {{ expected }}) / greatest({{ count }}, {{ expected }})))
{%- endmacro %}

{# Whole billionths, rounded up, add up to the same in any order. #}
{% macro exact_sum(term) %}sum(cast(ceil({{ term }} * 1e9) as bigint)) / 1e9{% endmacro %}

{# From the sizes' `mean` and `mean_square`, and the `total` and `squares` of the items' variances. #}
{% macro coupling() %}case when total * total - squares > 1e-6 then (mean_square - mean * mean - total) / (total * total - squares) else 0 end{% endmacro %}

{# What a band's coupling does to the chance that two sides meet in a set of `length` items. #}
{% macro size_factor(left_absence, right_absence, length) %}greatest(1 + bands.coupling * {{ left_absence }} * {{ right_absence }}, 1e0 / {{ length }}){% endmacro %}

{# A kit has at least two thirds of the baskets of each of its parts. #}
{% macro least_in_kit(part_count) %}{{ part_count }} * 2e0 / 3{% endmacro %}
