select coalesce(max(segment), 1), coalesce(max(last_code), 1) from {{ cutoffs | nest(0) }} as cutoffs where last_code > 0
