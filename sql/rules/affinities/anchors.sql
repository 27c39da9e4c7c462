-- The anchor is the rarest of the items that every set must have.
-- One row: (segment, anchor).
select segment, max(code) as anchor
from (select segment, {{ db.explode("included") }} as code from {{ wanted }}) as included
group by segment
