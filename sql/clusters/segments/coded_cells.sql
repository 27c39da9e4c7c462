select {{ db.row_id() }} as row_id, {{ db.explode(db.list(columns | join(", "))) }} as value from {{ tuples }}
