select coalesce(max(last_place), 0) from {{ rules }}
