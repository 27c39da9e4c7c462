select coalesce(max(code), 0) from {{ dictionary }}
