{% from "macros/common.sql" import join_segment %}
-- Each set once, with its id if it has one.
-- One row: (segment, codes, count, id).
select segments.segment, sets.items as codes, max(sets.count) as count, min(sets.id) as id
from {{ sets | nest(0) }} as sets
{{ join_segment(segments, "segments", by, "sets") }}
group by segments.segment, sets.items
