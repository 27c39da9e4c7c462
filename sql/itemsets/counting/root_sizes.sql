select coalesce(max(item), 1), greatest(count(distinct parent), 1) from {{ pairs }}
