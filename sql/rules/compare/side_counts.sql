-- Each of those itemsets in one period. Its measures go by `mass`, of `total` in its segment.
-- One row: (side, count, baskets, mass, total).
select
    sides.side, counts.count, totals.baskets,
    cast(counts.{{ mass.column }} as double) as mass,
    cast(totals.{{ mass.total }} as double) as total
from {{ sides }} as sides
join {{ counts }} as counts on counts.segment = sides.segment and counts.codes = sides.codes
join {{ totals }} as totals on totals.segment = sides.segment
