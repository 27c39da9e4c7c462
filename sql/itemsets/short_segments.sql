-- The segments that have too few itemsets while their threshold could still be lower.
-- One row: (segment, itemsets).
select bid.segment, coalesce(found.itemsets, 0) as itemsets
from {{ thresholds }} as bid
left join (
    select segment, count(*) as itemsets
    from (
        {{ chosen | nest(2) }}
    ) as chosen
    group by segment
) as found on found.segment = bid.segment
where coalesce(found.itemsets, 0) < {{ top_k }} and bid.min_{{ "weight" if weighted else "count" }} > bid.lowest
