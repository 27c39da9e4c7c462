{% from "macros/common.sql" import also, basket_weight, mark_of, same_keys %}
{#
  What the two ways of grouping share. Each has a CTE `dictionary`. By segment, most items are
  rare, so only those with codes are joined, and marks are worked out again.
#}

{% macro needed_items(entries, dictionary) %}{{ dictionary }}{{ " where code is not null" if entries.by else "" }}{% endmacro %}

{% macro segment_of(entries) %}{{ "segments.segment" if entries.by else "1 as segment" }}{% endmacro %}

{# A basket's checksum, and its copies and weight if it has them. #}
{% macro basket_amounts(entries, copies) %}
cast(sum({{ mark_of("entries.item") if entries.by else "mark" }}){{ " * copies" if copies else "" }} as bigint) as marks{{ also(copies) }}
{%- for column in entries.mass.extra %},
{{ basket_weight() }} as {{ column }}
{%- endfor %}
{% endmacro %}

{# The entries, each with its item's row of the dictionary. #}
{% macro coded_entries(entries, dictionary) %}
(
    {{ entries | nest }}
) as entries
{% if entries.by %}
join (select distinct segment{{ also(entries.by) }} from {{ dictionary }}) as segments on {{ same_keys(entries.by, "entries", "segments") }}
left join dictionary on dictionary.segment = segments.segment and dictionary.value = entries.item
{%- else %}
join dictionary on entries.item {{ "is not distinct from" if entries.has_gaps else "=" }} dictionary.value
{%- endif %}
{% endmacro %}

{# The entries, each with its item's row of a dictionary that other baskets made, if it has one. #}
{% macro known_entries(entries, segments, dictionary) %}
{{ entries.rows | nest(0) }} as entries
{% if entries.by %}
join {{ segments }} as segments on {{ same_keys(entries.by, "entries", "segments") }}
{% endif %}
left join {{ dictionary }} as dictionary on dictionary.value = entries.item{{ " and dictionary.segment = segments.segment" if entries.by else "" }}
{%- endmacro %}
