-- The candidates as lists of codes.
-- One row: (id, segment, codes).
select candidates.id, parent.segment, array_append(parent.codes, cast(candidates.item as int)) as codes
from {{ candidates | nest(0) }} as candidates
join {{ parents }} as parent on parent.id = candidates.parent
