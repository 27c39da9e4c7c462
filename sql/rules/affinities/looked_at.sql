-- What there was to look at.
select coalesce(sum(baskets), 0), coalesce(sum(baskets) filter (where largest >= 2), 0) from {{ bands }}
