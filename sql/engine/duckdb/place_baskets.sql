{% set class = (["segment"] + baskets.amounts) | join(", ") %}
-- Baskets share a block only if they count alike.
placed as (
    select *, rank() over by_class as first_block, row_number() over by_class - rank() over by_class as position
    from baskets
    window by_class as (order by {{ class }})
),
