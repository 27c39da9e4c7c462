{% from "itemsets/constraints/has_included.sql" import has_included %}
-- Only baskets with every included item can hold an itemset that has them all.
select baskets.*
from {{ baskets }} as baskets
join {{ wanted }} as wanted on wanted.segment = baskets.segment
where {{ has_included(constraints.include, "baskets.items") }}
