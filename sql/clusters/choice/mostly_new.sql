{% from "sources/weight.sql" import rows_in_group %}
-- The clusters that have at least a third of their rows outside every better one.
select clusters.*
from {{ clusters }} as clusters
join (
    select place, {{ rows_in_group(carried) }} as frequency
    from {{ firsts | nest }} as firsts
    group by place
) as own on own.place = clusters.place
where 3 * own.frequency >= clusters.frequency
