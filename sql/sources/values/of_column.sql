select distinct {{ scope | literal }} as scope, {{ column }} as value
from (
    {{ rows | nest }}
) as source
