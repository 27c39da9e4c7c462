-- The baskets of each item.
-- One row: (segment, item, count).
select segment, item, cast(sum(count) as bigint) as count
from {{ band_items }}
group by segment, item
