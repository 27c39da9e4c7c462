{% from "macros/common.sql" import join_segment %}
-- The baskets of each item, and their mean size. All baskets are of one band.
-- One row: (segment, band, item, count, size).
select segments.segment, 0 as band, totals.item, cast(round(totals.support * segments.baskets) as bigint) as count, totals.size
from {{ totals | nest(0) }} as totals
{{ join_segment(segments, "segments", by, "totals") }}
