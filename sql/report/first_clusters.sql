-- The best clusters.
select cluster, count, support, expected, region
from (
    {{ rows | nest }}
) as result
order by cluster
limit {{ top }}
