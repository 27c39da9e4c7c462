select items
from {{ rows | nest(0) }} as source
where items is not null
limit 200
