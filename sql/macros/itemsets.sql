{% from "macros/common.sql" import share_of %}

{# The number of baskets among rows that may each stand for several. #}
{% macro number_of(baskets) %}{{ "cast(sum(copies) as bigint)" if baskets.merged else "count(*)" }}{% endmacro %}

{# ", sum(weight) as weight" over such rows, if baskets have weights. #}
{% macro extra_sums(baskets) %}{% for column in baskets.mass.extra %}, sum({{ column }}{{ " * copies" if baskets.merged else "" }}) as {{ column }}{% endfor %}{% endmacro %}

{% macro tally(baskets) %}{{ number_of(baskets) }} as count{{ extra_sums(baskets) }}{% endmacro %}

{# `thresholds` must be joined. #}
{% macro is_frequent(counted, mass) %}{% for column in mass.sums %}{{ counted }}.{{ column }} >= thresholds.min_{{ column }}{{ " and " if not loop.last else "" }}{% endfor %}{% endmacro %}

{# A share of a segment's whole mass, rounded up. #}
{% macro share_of_mass(mass, share) %}{{ "cast(%s as bigint)" % share_of(mass.total, share) if mass.is_count else share_of(mass.total, share, wide=true) }}{% endmacro %}

{# A list of codes as its items in ascending order; `names` must be joined. #}
{% macro decode(codes, segment) %}
array_sort({{ db.transform(codes, "code", db.element("names.names", db.element("names.offsets", segment) ~ " + code")) }})
{%- endmacro %}

{# How many of `codes` are in `list`. #}
{% macro shared(codes, list) %}{{ db.length(db.filter(codes, "code", "array_contains(%s, code)" % list)) }}{% endmacro %}
