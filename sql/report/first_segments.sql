-- The largest segments.
select cluster, segment, frequency, share, region, sqlmine_number
from {{ table | nest(0) }} as segments
where segment in (
    select segment
    from (
        {{ rows | nest(2) }}
    ) as result
)
order by cluster
limit {{ top }}
