{% from "clusters/summaries/both_ways.sql" import both_ways %}
-- Values of one attribute that have the same strong connections are in the same clusters, so the
-- first stands for them all. This is what keeps a large domain small.
-- One row: (value, attribute, leader, twins), for each value that has a connection.
with neighbourhoods as (
    select value, array_sort(array_agg(other_value)) as neighbours
    from (
        {{ both_ways(pairs) | nest(2) }}
    ) as both_ways
    group by value
)

select
    domains.value,
    domains.attribute,
    min(domains.value) over (partition by domains.attribute, neighbours) as leader,
    count(*) over (partition by domains.attribute, neighbours) as twins
from neighbourhoods
join {{ domains }} as domains on domains.value = neighbourhoods.value
