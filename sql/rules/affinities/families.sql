-- Bonferroni's correction counts every pair that the items could form, met or not. Each segment
-- and each length of set has an equal part of the chance of a false finding.
-- One row: (segment, baskets, items, tests).
with sizes as (
    select segment, cast(count(*) as double) as items
    from {{ items }}
    group by segment
)

select
    sizes.segment,
    segments.baskets,
    sizes.items,
    greatest(items * (items - 1) / 2, 1) * (select count(*) from sizes){{ " * %d" % (longest - 1) if longest > 2 else "" }} as tests
from sizes
join {{ segments }} as segments on segments.segment = sizes.segment
