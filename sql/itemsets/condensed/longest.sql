select coalesce(max(length), 0) from {{ itemsets }}
