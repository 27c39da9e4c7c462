-- The segment with the most baskets, as the only one, with a threshold of {{ least }}.
-- One row: (segment, was_segment, baskets, min_count).
select 1 as segment, segment as was_segment, baskets, cast({{ least }} as bigint) as min_count
from {{ segments }} as segments
order by baskets desc, segments.segment
limit 1
