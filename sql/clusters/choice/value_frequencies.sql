{% from "macros/common.sql" import also %}
{% from "sources/weight.sql" import rows_in_group %}
{% from "clusters/validation/flags.sql" import block, flag, matches_of %}
-- How many of each cluster's rows have each value.
-- One row: (candidate, value, frequency).
with matches as (
    {{ matches_of(matches, clusters, carried) | nest }}
),

patterns as (
    select block, flags, value, {{ rows_in_group(carried) }} as frequency
    from (
        select block, flags{{ also(carried, "matches") }}, {{ db.explode(db.list(columns | join(", "))) }} as value
        from matches
        join {{ tuples }} as tuples on tuples.{{ db.row_id() }} = matches.row_id
    ) as cells
    where value is not null
    group by block, flags, value
)

select clusters.candidate, patterns.value, cast(sum(patterns.frequency) as bigint) as frequency
from (select candidate, {{ block() }} as block, {{ flag() }} as flag from {{ clusters }}) as clusters
join patterns on patterns.block = clusters.block
where patterns.flags & clusters.flag <> 0
group by clusters.candidate, patterns.value
