read_parquet([{{ patterns | map("literal") | join(", ") }}], union_by_name = true)
