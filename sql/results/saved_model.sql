select distinct model
from (
    {{ rows | nest }}
) as saved
limit 2
