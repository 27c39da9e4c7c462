{% from "macros/common.sql" import also, same_segment %}
{% from "macros/items.sql" import is_of %}
{% set amount = baskets.amounts | join(" * ") or "1" %}
-- For each item: its `support`; the mean `size` of the baskets that hold it, counting only items
-- that are in an itemset; its `share` of all pairs of items in a basket;
-- and its place among the first {{ best_sellers }} best-sellers.
-- One row: (item{{ also(by) }}, support, size, share, best_seller).
with used as (
    select distinct segment, code
    from (select segment, {{ db.explode("codes") }} as code from {{ itemsets | nest }} as itemsets) as entries
),

-- The few baskets that also hold items that are in no itemset.
others as (
    select segment, items, count(distinct code) as others
    from (select segment, items, {{ db.explode("items") }} as code from {{ baskets }}) as entries
    anti join used using (segment, code)
    group by segment, items
),

sums as (
    select segment, code, sum(amount) as amount, sum(amount * size) as sizes
    from (
        select segment, {{ amount }} as amount, {{ db.length("items") }} - coalesce(others, 0) as size, {{ db.explode("items") }} as code
        from {{ baskets }} as baskets
        left join others using (segment, items)
    ) as entries
    group by segment, code
    having sum(amount) > 0
),

measured as (
    select
        sums.segment{{ also(by, "segments") }}, dictionary.value as item, sums.amount,
        cast(sums.amount as double) / cast(segments.{{ mass.total }} as double) as support,
        cast(sizes as double) / cast(sums.amount as double) as size,
        cast(sizes as double) / cast(sum(sizes) over (partition by sums.segment) as double) as share
    from sums
    join used on used.segment = sums.segment and used.code = sums.code
    join {{ dictionary }} as dictionary on dictionary.segment = sums.segment and dictionary.code = sums.code
    join {{ segments | nest }} as segments on segments.segment = sums.segment
),

places as (
    select segment, item, cast(row_number() over (partition by segment order by amount desc, item) as int) as place
    from measured
{% if offered_by is not none %}
    semi join (select {{ db.explode("consequent") }} as item{{ also(by) }} from {{ offered_by }}) as offered
        on offered.item = measured.item{{ same_segment(by, "offered", "measured") }}
{% endif %}
{% if unoffered %}
    where not {{ is_of("measured.item", unoffered) }}
{% endif %}
)

select measured.item{{ also(by, "measured") }}, support, size, share, places.place as best_seller
from measured
left join places on places.segment = measured.segment and places.item = measured.item and places.place <= {{ best_sellers }}
