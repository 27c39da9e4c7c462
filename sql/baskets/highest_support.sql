{% from "macros/common.sql" import also, join_segment %}
-- The item with the highest support, counted exactly.
with holdings as (
    select distinct item{{ also(entries.keys) }}{{ also(entries.by) }}{{ ", copies" if entries.merged else "" }}
    from (
        {{ entries | nest(2) }}
    ) as entries
    where item is not null
),

counts as (
    select item{{ also(entries.by) }}, {{ "sum(copies)" if entries.merged else "count(*)" }} as count from holdings group by all
)

select counts.item, counts.count, segments.baskets
from counts
{{ join_segment(segments, "segments", entries.by, "counts") }}
order by counts.count / segments.baskets desc, counts.count desc, counts.item
limit 1
