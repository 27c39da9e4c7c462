-- The best clusters.
select cluster, count, support, expected, region, sqlmine_number
from (
    {{ rows | nest }}
) as result
order by cluster
limit {{ top }}
