-- Rows that belong to no basket, or name no item.
select count(*)
from (
    {{ rows | nest }}
) as source
where {{ needed | join(" is null or ") }} is null
