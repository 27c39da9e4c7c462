{# By way of text, since dividing would round. #}
{% macro with_point(units) %}
{% set digits = "lpad(cast(abs(%s) as string), 40, '0')" % units %}
concat(case when {{ units }} < 0 then '-' else '' end, left({{ digits }}, {{ 40 - decimals }}), '.', right({{ digits }}, {{ decimals }}))
{%- endmacro %}
-- The baskets of each given itemset, however few.
-- One row: (id, segment, codes, {{ amounts | join(", ") }}).
with totals as (
    select
        id{% for amount in amounts %},
        sum(total) filter (where amount = {{ loop.index }}) as {{ amount }}{% endfor %}

    from {{ sums }}
    group by id
)

select
    wanted.id, wanted.segment, wanted.codes, cast(coalesce(totals.count, 0) as bigint) as count
    {%- for column in mass.extra %}, coalesce(totals.{{ column }}, 0) as {{ column }}{% endfor %}
    {%- if value %},
    cast({{ with_point("coalesce(totals.value, 0)") if decimals else "coalesce(totals.value, 0)" }} as {{ value_type }}) as value{% endif %}

from {{ wanted }} as wanted
left join totals on totals.id = wanted.id
