-- The pairs that should meet often enough for their absence to show.
-- One row: (segment, codes, expected).
select pairs.segment, codes, expected
from {{ pairs | nest(0) }} as pairs
join {{ thresholds }} as thresholds on thresholds.segment = pairs.segment
where expected >= greatest(min_strength, {{ min_count }})
