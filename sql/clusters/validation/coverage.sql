{% from "clusters/validation/flags.sql" import matches_of %}
-- How many rows are in at least one of the clusters.
select count(distinct row_id)
from (
    {{ matches_of(matches, clusters) | nest }}
) as matches
