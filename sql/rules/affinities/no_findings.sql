-- Fewer than two items are common enough, so there is nothing to list.
select segment, codes, count, 0e0 as expected, 0e0 as strength, 0e0 as adjusted_p
from {{ itemsets }}
where false
