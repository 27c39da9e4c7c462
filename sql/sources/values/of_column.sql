select distinct {{ scope | literal }} as scope, {{ column }} as value
from {{ rows | nest(0) }} as source
