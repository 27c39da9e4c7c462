{% from "rules/affinities/formulas.sql" import coupling, exact_sum %}
-- How far the items depend on each other through basket size alone. The items' shares add up to the
-- mean size of a basket and, each times the mean size of its own baskets, to the mean square.
-- One row: (segment, band, baskets, largest, coupling, mean, total).
with shares as (
    select items.segment, baskets, count / baskets as share, size
    from {{ items }} as items
    join {{ segments }} as segments on segments.segment = items.segment
),

sums as (
    select
        segment,
        baskets,
        {{ exact_sum("share") }} as mean,
        {{ exact_sum("share * size") }} as mean_square,
        {{ exact_sum("share * (1 - share)") }} as total,
        {{ exact_sum("pow(share * (1 - share), 2)") }} as squares
    from shares
    group by segment, baskets
)

select segment, 0 as band, baskets, {{ longest }} as largest, {{ coupling() }} as coupling, mean, total
from sums
