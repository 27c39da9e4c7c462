{% set class = (["segment"] + baskets.amounts) | join(", ") %}
-- Baskets share a block only if they count alike. Each share of them is numbered on its own executor.
placed as (
    select
        *,
        shiftleft(cast(share as bigint), 32) + rank() over by_class as first_block,
        row_number() over by_class - rank() over by_class as position
    from (select *, spark_partition_id() as share from baskets) as shares
    window by_class as (partition by share order by {{ class }})
),
