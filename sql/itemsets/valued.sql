-- The itemsets with their value. The second count shows that the source has not changed.
select itemsets.*, {{ "sums.value" if exact_value else "cast(sums.value as double)" }} as value, sums.count <> itemsets.count as changed
from {{ itemsets }} as itemsets
join {{ sums }} as sums on sums.segment = itemsets.segment and sums.codes = itemsets.codes
