-- A row is in a cluster if it has a value of every side. The best cluster has the lowest number.
-- One row: (row_id, cluster).
with members as (
    select cluster, sides, side.key as attribute, {{ db.explode("side.value") }} as value
    from (
        select cluster, cardinality(region) as sides, {{ db.explode("map_entries(region)") }} as side from {{ clusters }}
    ) as sides
)

select row_id, min(cluster) as cluster
from (
    select cells.row_id, members.cluster
    from {{ cells | nest }} as cells
    join {{ spellings }} as spellings on spellings.scope = cells.attribute and spellings.value = cells.value
    join members on members.attribute = spellings.scope and members.value = spellings.known
    group by cells.row_id, members.cluster, members.sides
    having count(*) = members.sides
) as inside
group by row_id
