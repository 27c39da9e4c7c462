-- How many baskets have each length, and how many have no more than that.
-- One row: (length, baskets, so_far).
with filled as (
    select {{ db.length("items") }} as length, {{ "sum(copies)" if baskets.merged else "count(*)" }} as baskets
    from {{ baskets }}
    group by all
),

lengths as (
    select length, baskets from filled
    union all
    select 0, (select sum(baskets) from {{ segments }}) - coalesce(sum(baskets), 0) from filled
)

select
    cast(length as bigint) as length,
    cast(baskets as bigint) as baskets,
    cast(sum(baskets) over (order by length) as bigint) as so_far
from lengths
where baskets > 0
