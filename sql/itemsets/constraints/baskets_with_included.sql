{% from "macros/itemsets.sql" import shared %}
-- Only baskets with every included item can hold an itemset that has them all.
select baskets.*
from {{ baskets }} as baskets
join {{ wanted }} as wanted on wanted.segment = baskets.segment
where {{ shared("wanted.included", "baskets.items") }} = {{ constraints.include.texts | length }}
