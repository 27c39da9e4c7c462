-- The rows of the largest segment, under its new number.
select largest.segment, {{ columns | join(", ") }}
from {{ table }} as source
join {{ largest }} as largest on largest.was_segment = source.segment
