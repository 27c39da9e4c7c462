{# The items of `codes` that are not in `list`. #}
{% macro without(codes, list) %}{{ db.filter(codes, "code", "not array_contains(%s, code)" % list) }}{% endmacro %}

{# One product is at least another: exactly for counts; for weights, whose products outgrow 38 digits, to 13 digits. #}
{% macro product_at_least(left, right, weighted) %}
{% if weighted %}cast({{ left | join(" as double) * cast(") }} as double) * (1 + 1e-13) >= cast({{ right | join(" as double) * cast(") }} as double)
{%- else %}{{ db.wide(left[0]) }} * {{ left[1:] | join(" * ") }} >= {{ db.wide(right[0]) }} * {{ right[1:] | join(" * ") }}
{%- endif %}
{% endmacro %}

{# NULL for 0/0, and infinite for anything else over 0. #}
{% macro ratio(top, bottom) %}case when {{ bottom }} > 0 then {{ top }} / ({{ bottom }}) when {{ top }} > 0 then cast('inf' as double) end{% endmacro %}

{# Whether `candidates`, with the antecedent `if_part`, reach the confidence; compared in integers. #}
{% macro is_confident(confidence, weighted) %}
{% set mass = "weight" if weighted else "count" %}
{{ db.wide("candidates." ~ mass) }} * {{ confidence.denominator }} >= {{ db.wide("if_part." ~ mass) }} * {{ confidence.numerator }}{{ " and if_part.weight > 0" if weighted else "" }}
{%- endmacro %}
