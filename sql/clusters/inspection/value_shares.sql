-- For each {{ name }}, the share of every value among its rows and among all rows.
select
    clusters.{{ name }},
    domains.name as attribute,
    domains.label as value,
    coalesce(frequencies.frequency, 0) / clusters.frequency as share,
    domains.frequency / domains.total as overall
from {{ clusters }} as clusters
cross join {{ domains }} as domains
left join {{ frequencies }} as frequencies on frequencies.candidate = clusters.candidate and frequencies.value = domains.value
order by clusters.cluster, domains.value
