select coalesce(sum(rows), 0), coalesce(max(rows), 0) from {{ item_rows }}
