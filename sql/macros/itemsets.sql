{# Aggregates that count rows of baskets. #}
{% macro tally(baskets) %}
{{ "cast(sum(copies) as bigint)" if baskets.merged else "count(*)" }} as count{% if baskets.weighted %}, sum(weight{{ " * copies" if baskets.merged else "" }}) as weight{% endif %}
{% endmacro %}

{% macro is_frequent(counted, weighted) %}
{{ counted }}.count >= thresholds.min_count{% if weighted %} and {{ counted }}.weight >= thresholds.min_weight{% endif %}
{% endmacro %}

{# A list of codes as its items in ascending order; `names` must be joined. #}
{% macro decode(codes, segment) %}
array_sort({{ db.transform(codes, "code", db.element("names.names", db.element("names.offsets", segment) ~ " + code")) }})
{%- endmacro %}

{# How many of `codes` are in `list`. #}
{% macro shared(codes, list) %}{{ db.length(db.filter(codes, "code", "array_contains(%s, code)" % list)) }}{% endmacro %}

{# Whether `codes` has every included item and no excluded one; `wanted` must be joined. #}
{% macro is_wanted(codes, constraints) %}
{% if constraints.include %}{{ shared("wanted.included", codes) }} = {{ constraints.include.texts | length }}{% else %}true{% endif %}
{% if constraints.exclude %} and {{ shared(codes, "wanted.excluded") }} = 0{% endif %}
{% endmacro %}
