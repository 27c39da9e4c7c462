{% from "macros/itemsets.sql" import tally %}
-- The baskets in each band of the parts that have {{ length }} items.
-- One row: (segment, codes, band, count).
with counted as (
    select node, band, {{ tally(baskets) }}
    from {{ matches | nest }} as matches
    group by node, band
)

select tree.segment, tree.codes, counted.band, counted.count
from counted
join {{ tree }} as tree on tree.id = counted.node
