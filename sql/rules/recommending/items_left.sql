select * from {{ entries.rows | nest(0) }} as entries where not is_hidden
