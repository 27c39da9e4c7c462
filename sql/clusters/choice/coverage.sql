{% from "macros/common.sql" import also %}
{% from "sources/weight.sql" import rows_in_group %}
{% from "clusters/validation/flags.sql" import matches_of %}
-- How many rows are in at least one of the clusters.
select {{ rows_in_group(carried) }}
from (
    select distinct row_id{{ also(carried) }}
    from (
        {{ matches_of(matches, clusters, carried) | nest(2) }}
    ) as matches
) as covered
