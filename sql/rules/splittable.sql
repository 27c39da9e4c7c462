{% from "macros/common.sql" import also %}
-- The itemsets that can make a rule. The rules of one itemset are a family.
select {{ db.row_id() }} as family, segment, codes{{ also(amounts) }}
from {{ db.with_row_id(itemsets) }}
where length {{ "between 2 and %d" % most_items if most_items else "> 1" }}
