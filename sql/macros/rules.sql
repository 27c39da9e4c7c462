{# The items of `codes` that are not in `list`. #}
{% macro without(codes, list) %}{{ db.filter(codes, "code", "not array_contains(%s, code)" % list) }}{% endmacro %}

{# Joins each of `rows` to its segment, under the name `segments`. NULL is a segment like any other. #}
{% macro join_segment(segments, by, rows) %}
{{ "join" if by else "cross join" }} {{ segments }} as segments
{%- for column in by %} {{ "on" if loop.first else "and" }} {{ rows }}.{{ column }} is not distinct from segments.{{ column }}{% endfor %}
{% endmacro %}

{# One product is at least another: exactly for counts; for weights, whose products outgrow 38 digits, to 13 digits. #}
{% macro product_at_least(left, right, mass) %}
{% if mass.extra %}cast({{ left | join(" as double) * cast(") }} as double) * (1 + 1e-13) >= cast({{ right | join(" as double) * cast(") }} as double)
{%- else %}{{ db.wide(left[0]) }} * {{ left[1:] | join(" * ") }} >= {{ db.wide(right[0]) }} * {{ right[1:] | join(" * ") }}
{%- endif %}
{% endmacro %}

{# NULL for 0/0, and infinite for anything else over 0. #}
{% macro ratio(top, bottom) %}case when {{ bottom }} > 0 then {{ top }} / ({{ bottom }}) when {{ top }} > 0 then cast('inf' as double) end{% endmacro %}

{# Of n baskets, a hold the antecedent, c the consequent and ac both. #}
{% macro support(ac, n) %}{{ ac }} / nullif({{ n }}, 0){% endmacro %}
{% macro confidence(ac, a) %}{{ ac }} / nullif({{ a }}, 0){% endmacro %}
{% macro lift(ac, a, c, n) %}{{ ac }} * {{ n }} / nullif({{ a }} * {{ c }}, 0){% endmacro %}

{# Whether `candidates`, with the antecedent `if_part`, reach the confidence; compared in integers. #}
{% macro is_confident(least, mass) %}
{{ db.wide("candidates." ~ mass.column) }} * {{ least.denominator }} >= {{ db.wide("if_part." ~ mass.column) }} * {{ least.numerator }}
{%- for name in mass.extra %} and if_part.{{ name }} > 0{% endfor %}
{% endmacro %}
