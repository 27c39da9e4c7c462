select distinct model
from {{ rows | nest(0) }} as saved
limit 2
