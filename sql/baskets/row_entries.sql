select *
from (
    {{ rows | nest }}
) as source
where {{ needed | join(" is not null and ") }} is not null
