-- The {{ most }} strongest projections of each lane.
-- One row: (attribute, lane, members, strength).
select attribute, lane, members, strength
from (
    select *, row_number() over (partition by attribute, lane order by strength desc, members) as place
    from {{ projections }}
) as ranked
where place <= {{ most }}
