-- The counts of the most frequent itemsets of two or more items.
-- One row: (count).
select count
from {{ itemsets | nest(0) }} as itemsets
order by count desc
limit {{ top }}
