-- For each cluster, the share among its rows and among all rows of the values that it would save.
select
    entries.cluster,
    domains.name as attribute,
    domains.label as value,
    entry.lift * domains.frequency / domains.total as share,
    domains.frequency / domains.total as overall
from (select cluster, {{ db.explode("lifts") }} as entry from {{ clusters }}) as entries
join {{ domains }} as domains on domains.name = entry.attribute and domains.label = entry.value
