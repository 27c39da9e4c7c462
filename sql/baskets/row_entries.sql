select {{ columns | join(", ") }}
from {{ rows | nest(0) }} as source
where {{ needed | join(" is not null and ") }} is not null
