{% set mass = "weight" if weighted else "count" %}
-- Once {{ top_k }} itemsets are found, a longer one must beat the last of them: ties go to the shorter.
with ranked as (
    select segment, {{ mass }}, row_number() over (partition by segment order by {{ mass }} desc) as place
    from (
        {{ chosen | nest(2) }}
    ) as chosen
)

select
    bid.segment, bid.baskets, {{ "bid.weight, bid.min_count, " if weighted else "" }}greatest(bid.min_{{ mass }}, coalesce(ranked.{{ mass }} + 1, 0)) as min_{{ mass }}
from {{ thresholds }} as bid
left join ranked on ranked.segment = bid.segment and ranked.place = {{ top_k }}
