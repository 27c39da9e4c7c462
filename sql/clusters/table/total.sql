select coalesce(cast(sum(weight) as bigint), 0) from {{ rows }}
