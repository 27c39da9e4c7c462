select {{ db.row_id() }} as row_id from {{ tuples }}
