-- The items that an argument names.
select distinct {{ item }} as item
from {{ rows | nest(0) }} as listed
where item is not null
