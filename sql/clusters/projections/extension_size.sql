-- How many rows it takes to join the neighbours of each distinguishing set to their connections.
select coalesce(sum(degrees.degree), 0)
from (select attribute, {{ db.explode("neighbours") }} as neighbour from {{ sets }}) as sets
join (
    select attribute, other_value, count(*) as degree from {{ connections }} group by attribute, other_value
) as degrees on degrees.attribute = sets.attribute and degrees.other_value = sets.neighbour
