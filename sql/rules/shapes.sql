-- The itemsets by the numbers of their items: in all, only in the consequent, and on either side.
-- One row: (length, only_then, movable, itemsets).
select {{ db.length("codes") }}, {{ db.length("only_then") }}, {{ db.length("movable") }}, count(*)
from {{ parted | nest(0) }} as itemsets
group by all
