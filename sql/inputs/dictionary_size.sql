select coalesce(sum(entries), 0), count(value), coalesce(max(code), 0) from {{ dictionary }}
