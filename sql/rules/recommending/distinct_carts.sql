-- Carts with the same known items get the same offers.
-- One row: (cart, segment, items).
select {{ db.unique_id() }} as cart, segment, items
from (select distinct segment, array_sort(items) as items from {{ carts }}) as carts
