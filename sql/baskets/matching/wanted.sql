-- The itemsets to look for, each once.
-- One row: (id, segment, codes).
select {{ db.unique_id() }} as id, segment, codes
from {{ itemsets | nest(0) }} as itemsets
group by segment, codes
