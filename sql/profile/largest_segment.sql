{% from "inputs/macros.sql" import also, same_segment %}
-- The entries of the segment with the most baskets.
select holdings.item{{ also(entries.keys, "holdings") }}
from {{ holdings }} as holdings
{% if entries.by %}
join {{ segments }} as segments on segments.place = 1{{ same_segment(entries.by, "holdings", "segments") }}
{% endif %}
