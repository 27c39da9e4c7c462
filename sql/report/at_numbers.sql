select * from {{ rows | nest(0) }} as result where sqlmine_number in ({{ numbers | join(", ") }})
