-- The itemsets with their value.
select itemsets.*, {{ "sums.value" if exact_value else "cast(sums.value as double)" }} as value
from {{ itemsets }} as itemsets
join {{ sums }} as sums on sums.segment = itemsets.segment and sums.codes = itemsets.codes
