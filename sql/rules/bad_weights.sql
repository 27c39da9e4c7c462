select sum(bad_weights) from {{ totals }}
