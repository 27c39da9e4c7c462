-- The segments that have too few itemsets while their threshold could still be lower.
-- One row: (segment, itemsets).
select guess.segment, coalesce(found.itemsets, 0) as itemsets
from {{ thresholds }} as guess
left join (
    select segment, count(*) as itemsets
    from {{ itemsets | nest }} as itemsets
    group by segment
) as found on found.segment = guess.segment
where coalesce(found.itemsets, 0) < {{ top_k }} and guess.{{ mass.minimum }} > guess.lowest
