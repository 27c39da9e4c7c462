select min(itemsets) from {{ short }}
