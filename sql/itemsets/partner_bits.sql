select coalesce(max(item), 1) from {{ partners }}
