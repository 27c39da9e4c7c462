-- The whole source in figures.
-- One row: (baskets, items, segments, largest segment, and the mean, median, 90th percentile and
-- greatest length).
select
    coalesce(max(total), 0),
    (select count(distinct value) from {{ dictionary }}),
    (select count(*) from {{ segments }}),
    (select coalesce(max(baskets), 0) from {{ segments }}),
    coalesce(cast(sum(length * baskets) as double) / max(total), 0),
    coalesce(min(length) filter (where so_far * 2 >= total), 0),
    coalesce(min(length) filter (where so_far * 10 >= total * 9), 0),
    coalesce(max(length), 0)
from (select *, max(so_far) over () as total from {{ lengths }}) as lengths
