-- A row is in a cluster if it has a value of every side. The best cluster has the lowest number.
-- One row: (row_id, cluster).
with cells as (
    {%+ filter nest %}{% include "clusters/assignment/cells.sql" %}{% endfilter %}

),

members as (
    select cluster, sides, side.key as attribute, {{ db.explode("side.value") }} as value
    from (
        select cluster, cardinality(region) as sides, {{ db.explode("map_entries(region)") }} as side from {{ clusters }}
    ) as sides
)

select row_id, min(cluster) as cluster
from (
    select cells.row_id, members.cluster
    from cells
    join members on members.attribute = cells.attribute and members.value = cells.value
    group by cells.row_id, members.cluster, members.sides
    having count(*) = members.sides
) as inside
group by row_id
