{% from "sources/weight.sql" import rows_in_group %}
{% from "clusters/validation/flags.sql" import matches_of %}
-- How many rows are in at least one of the clusters.
select {{ rows_in_group(weighted) }}
from (
    select distinct row_id{{ ", weight" if weighted else "" }}
    from (
        {{ matches_of(matches, clusters, weighted) | nest(2) }}
    ) as matches
) as covered
