-- For each group, the share among its rows and among all rows of the values that it would save.
select
    entries.cluster,
    domains.name as attribute,
    domains.label as value,
    frequencies.frequency / entries.frequency as share,
    domains.frequency / domains.total as overall
from (select cluster, candidate, frequency, {{ db.explode("lifts") }} as entry from {{ clusters }}) as entries
join {{ domains }} as domains on domains.name = entry.attribute and domains.label = entry.value
join {{ frequencies }} as frequencies on frequencies.candidate = entries.candidate and frequencies.value = domains.value
