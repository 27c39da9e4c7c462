{% from "macros/common.sql" import also %}
-- The items that are frequent at each round support, down to the last that asks for two baskets.
-- One row: (min_support{{ also(by) }}, min_count, items, mean_length).
with supports as (
    select {{ db.explode(db.list(denominators | join(", "))) }} as one_in
),

thresholds as (
    select segment, one_in, baskets{{ also(by) }}, {{ db.divide("baskets + one_in - 1", "one_in") }} as min_count
    from {{ segments }} as segments
    cross join supports
    where one_in < baskets or one_in = {{ denominators[0] }}
),

frequencies as (
    select segment, count, count(*) as items from {{ items }} group by all
)

select
    1e0 / thresholds.one_in as min_support{{ also(by, "thresholds") }},
    thresholds.min_count,
    cast(coalesce(sum(frequencies.items), 0) as bigint) as items,
    cast(coalesce(sum(frequencies.items * frequencies.count), 0) as double) / thresholds.baskets as mean_length
from thresholds
left join frequencies on frequencies.segment = thresholds.segment and frequencies.count >= thresholds.min_count
group by thresholds.one_in, thresholds.baskets, thresholds.min_count{{ also(by, "thresholds") }}
