-- The fewest itemsets in a segment that has too few while its threshold could still be lower.
select min(coalesce(found.itemsets, 0))
from {{ thresholds }} as bid
left join (
    select segment, count(*) as itemsets
    from (
        {{ chosen | nest(2) }}
    ) as chosen
    group by segment
) as found on found.segment = bid.segment
where coalesce(found.itemsets, 0) < {{ top_k }} and bid.min_{{ "weight" if weighted else "count" }} > bid.lowest
