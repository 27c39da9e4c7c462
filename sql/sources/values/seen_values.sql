-- The distinct values that are to be matched with known ones.
select scope, value
from {{ rows | nest(0) }} as listed
where value is not null
