select count(*) from {{ rows | nest(0) }} as counted
