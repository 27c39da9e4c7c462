select coalesce(sum(rows), 0), count(value), coalesce(max(code), 0) from {{ dictionary }}
