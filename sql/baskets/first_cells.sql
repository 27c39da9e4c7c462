select items
from (
    {{ rows | nest }}
) as source
where items is not null
limit 200
