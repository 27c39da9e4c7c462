{% from "macros/common.sql" import also %}
{% set sums = mass.extra | list + ["value"] * (value is not none) %}
-- An itemset's baskets are those of its root that have all the bits of its mask.
-- One row: (segment, codes, count{{ also(sums) }}).
with counted as (
    select itemsets.id, sum(count) as count{% for column in sums %}, sum({{ column }}) as {{ column }}{% endfor %}

    from {{ rooted }} as itemsets
    join {{ projections }} as projections on projections.segment = itemsets.segment and projections.root = itemsets.root
    where (projections.mask & itemsets.mask) = itemsets.mask{{ " and (bit & itemsets.mask) = bit" if value == "items" else "" }}
    group by itemsets.id
)

select segment, codes, cast(coalesce(count, 0) as bigint) as count{% for column in sums %}, coalesce({{ column }}, 0) as {{ column }}{% endfor %}

from {{ rooted }} as itemsets
left join counted on counted.id = itemsets.id
{% if walked is not none %}
union all
select segment, codes, count{{ also(sums) }} from {{ walked }}
{% endif %}
