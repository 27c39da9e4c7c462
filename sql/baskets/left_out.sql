-- Rows that belong to no basket, or name no item.
select count(*)
from {{ rows | nest(0) }} as source
where {{ needed | join(" is null or ") }} is null
