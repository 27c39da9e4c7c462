-- {{ kind | capitalize }} itemsets: no frequent itemset one item longer {{ "has the same count" if kind == "closed" else "holds them" }}.
select frequent.*
from {{ frequent }} as frequent
anti join (
    select count, {{ db.explode("array_append(others, parent)") }} as subset from {{ longer }}
) as longer on longer.subset = frequent.id{{ " and longer.count = frequent.count" if kind == "closed" else "" }}
