-- The count and the support of the last of the top itemsets, if there are so many.
select found.count, cast(found.{{ mass.column }} as double) / cast(totals.{{ mass.total }} as double)
from {{ itemsets | nest(0) }} as found
cross join {{ totals }} as totals
where totals.{{ mass.total }} > 0
order by found.{{ mass.column }} desc
limit 1 offset {{ top_k - 1 }}
