{% from "macros/masks.sql" import mask_of_list %}

{# The columns in which equal baskets agree: masks where the items are few, or else the sorted list. #}
{% macro contents(masks) %}
{%- for mask in masks %}{{ mask_of_list(mask, "items") }} as {{ mask.name }}{{ ",\n" if not loop.last else "" }}{% else %}array_sort(items) as sorted{% endfor %}
{%- endmacro %}
