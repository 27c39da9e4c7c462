{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import number_of %}

{# Codes as bits. A mask has a `name`, and a bit for each code from `first` to `last`. #}

{# The bit of a code in a mask; 0 if the code belongs to another. #}
{% macro bit_in(mask, code) %}case when {{ code }} between {{ mask.first }} and {{ mask.last }} then {{ db.bit("%s - %d" % (code, mask.first)) }} else {{ db.word(0) }} end{% endmacro %}

{% macro codes_in_one(mask) %}{{ db.transform(db.set_bits(mask.name, mask.last - mask.first + 1), "i", "i + %d" % mask.first) }}{% endmacro %}

{# The list of the codes whose bits are set in some masks. #}
{% macro codes_in(masks) %}
{% if masks | length == 1 %}
{{ codes_in_one(masks[0]) }}
{%- else %}
concat(
{% for mask in masks %}
    {{ codes_in_one(mask) }}{{ "," if not loop.last else "" }}
{% endfor %}
)
{%- endif %}
{% endmacro %}

{% macro names_of(masks) %}{{ masks | map(attribute="name") | join(", ") }}{% endmacro %}

{% macro mask_of_list(mask, list) %}coalesce({{ db.list_bit_or(db.transform(list, "code", bit_in(mask, "code"))) }}, {{ db.word(0) }}){% endmacro %}

{# The rows of a CTE `masks` as lists of codes, with equal ones taken together. #}
{% macro merged_by_masks(masks, codes, baskets, summed=[]) %}
select
    segment,
    {{ db.codes(codes_in(masks), codes) | nest }} as items,
{% for column in summed %}
    sum({{ column }}) as {{ column }},
{% endfor %}
    {{ number_of(baskets) }} as copies{{ also(baskets.mass.extra) }}
from masks
group by segment, {{ names_of(masks) }}{{ also(baskets.mass.extra) }}
{%- endmacro %}
