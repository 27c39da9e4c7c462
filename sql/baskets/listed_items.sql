-- The items that an argument names.
select distinct {{ item }} as item
from (
    {{ rows | nest }}
) as listed
where item is not null
