select 1 from {{ itemsets }} where count <> second_count limit 1
