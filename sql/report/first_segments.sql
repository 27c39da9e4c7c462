-- The largest segments.
select cluster, segment, frequency, share, region
from {{ table }}
where segment in (
    select segment
    from (
        {{ rows | nest(2) }}
    ) as result
)
order by cluster
limit {{ top }}
