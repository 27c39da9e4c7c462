{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import tally %}
-- The baskets of each given itemset of {{ depth }} item{{ "s" if depth > 1 else "" }}, however few.
-- One row: (segment, codes, count{{ also(baskets.mass.extra) }}{{ ", value" if value else "" }}).
with counted as (
    select node, {{ tally(baskets) }}{{ ", sum(value) as value" if value else "" }}
    from {{ matches | nest(1) }} as matches
    group by node
)

select
    tree.segment, tree.codes, coalesce(counted.count, 0) as count
    {%- for column in baskets.mass.extra %}, coalesce(counted.{{ column }}, 0) as {{ column }}{% endfor %}
    {{- ", coalesce(counted.value, 0) as value" if value else "" }}
from {{ tree }} as tree
left join counted on counted.node = tree.id
where tree.is_wanted and tree.depth = {{ depth }}
