-- For each cluster, the share of every value among its rows and among all rows.
with lifts as (
    select cluster, entry.attribute, entry.value, entry.lift
    from (select cluster, {{ db.explode("profile") }} as entry from {{ clusters }}) as entries
)

select
    clusters.cluster,
    domains.name as attribute,
    domains.label as value,
    coalesce(lifts.lift, 0) * domains.frequency / domains.total as share,
    domains.frequency / domains.total as overall
from {{ clusters }} as clusters
cross join {{ domains }} as domains
left join lifts on lifts.cluster = clusters.cluster and lifts.attribute = domains.name and lifts.value = domains.label
order by clusters.cluster, domains.value
