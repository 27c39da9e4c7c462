-- An item and its own category are always together, which is no finding.
-- One row: (segment, codes).
select distinct a.segment, {{ db.descending(db.list("a.code, b.code")) }} as codes
from {{ ancestors | nest(0) }} as ancestors
join {{ dictionary }} as a on a.value = ancestors.item
join {{ dictionary }} as b on b.value = ancestors.ancestor and b.segment = a.segment
