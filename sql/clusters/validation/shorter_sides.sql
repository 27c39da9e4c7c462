-- The sides of those candidates.
-- One row: (candidate, attribute, members, part, whole, total).
select distinct shorter.candidate, attribute, members, part, whole, total
from {{ shorter }} as shorter
join {{ sides }} as ordered on ordered.candidate = shorter.region and ordered.place <= shorter.sides
