-- The comparisons of each itemset with each projection of its root.
select coalesce(sum(cast(itemsets.rows as double) * projections.rows), 0)
from (select segment, root, count(*) as rows from {{ rooted }} group by segment, root) as itemsets
join (select segment, root, count(*) as rows from {{ projections }} group by segment, root) as projections using (segment, root)
