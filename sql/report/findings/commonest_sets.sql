-- The commonest itemsets, with single items last.
select sqlmine_number
from {{ rows | nest(0) }} as itemsets
order by length = 1, support desc nulls last, sqlmine_number
limit {{ most }}
