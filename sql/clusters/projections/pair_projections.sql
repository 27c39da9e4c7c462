-- Projections of the clusters on two attributes: each distinguishing set, extended to all values
-- that are connected to all its common neighbours. Its strength is the number of those neighbours.
-- `lane` says which other attribute that was, counting from 0; the next steps intersect the lanes.
-- One row: (attribute, lane, members, strength).
with sets as (
    select
        attribute,
        neighbours,
        dense_rank() over (partition by attribute order by through) - 1 as lane,
        row_number() over (partition by attribute order by neighbours) as id
    from {{ sets }}
),

extended as (
    select sets.attribute, sets.lane, sets.id, connections.other_value as value, sum(twins.twins) as strength
    from (
        select attribute, lane, id, {{ db.length("neighbours") }} as size, {{ db.explode("neighbours") }} as neighbour from sets
    ) as sets
    join {{ twins }} as twins on twins.value = sets.neighbour
    join {{ connections }} as connections
        on connections.value = sets.neighbour and connections.other_attribute = sets.attribute
    group by sets.attribute, sets.lane, sets.id, sets.size, connections.other_value
    having count(*) = sets.size
)

select attribute, lane, array_sort(array_agg(value)) as members, cast(min(strength) as bigint) as strength
from extended
group by attribute, lane, id
