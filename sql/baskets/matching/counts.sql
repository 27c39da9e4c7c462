{% from "macros/itemsets.sql" import tally %}
-- The baskets of each given itemset of {{ depth }} item{{ "s" if depth > 1 else "" }}, however few.
-- One row: (segment, codes, count{{ ", weight" if baskets.weighted else "" }}{{ ", value" if value else "" }}).
with counted as (
    select node, {{ tally(baskets) }}{{ ", sum(value) as value" if value else "" }}
    from {{ matches | nest(1) }} as matches
    group by node
)

select
    tree.segment, tree.codes, coalesce(counted.count, 0) as count
    {{- ", coalesce(counted.weight, 0) as weight" if baskets.weighted else "" }}
    {{- ", coalesce(counted.value, 0) as value" if value else "" }}
from {{ tree }} as tree
left join counted on counted.node = tree.id
where tree.is_wanted and tree.depth = {{ depth }}
