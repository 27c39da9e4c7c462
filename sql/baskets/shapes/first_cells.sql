select {{ column }}
from {{ rows | nest(0) }} as source
where {{ column }} is not null
limit 200
