-- The dictionary at this threshold: an item that is too rare has no code.
-- One row: (segment, value, rows, code).
select items.segment, value, rows, case when code <= last_code then code end as code
from {{ dictionary }} as items
join {{ segments }} as segments on segments.segment = items.segment
