{% from "macros/common.sql" import also %}
{% from "clusters/validation/flags.sql" import block, flag, matches_of %}
-- Each row that is in a cluster, with the place of the best one that it is in.
-- One row: (row_id{{ also(carried) }}, place).
select row_id{{ also(carried) }}, min(clusters.place) as place
from (
    {{ matches_of(matches, clusters, carried) | nest }}
) as matches
join (select place, {{ block() }} as block, {{ flag() }} as flag from {{ clusters }}) as clusters on clusters.block = matches.block
where matches.flags & clusters.flag <> 0
group by row_id{{ also(carried) }}
