(select {{ db.row_id() }} as cart, * from {{ carts }}) as carts
