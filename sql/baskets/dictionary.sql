{% from "macros/common.sql" import also, join_segment, mark_of, may_reach %}
-- A code for each item that has enough rows to be frequent: 1 for the commonest, and so on.
-- Its mark is a checksum, which both scans add up to notice a source that changes between them.
-- One row: (segment{{ also(by) }}, value, rows{{ also(mass.bounds) }}, mark, code).
with items as (
    select
        thresholds.segment{{ also(by, "items") }}, value, rows{{ also(mass.bounds) }},
        {{ mark_of("value") }} as mark,
        value is not null and {{ may_reach(mass) }} as may_be_frequent
    from {{ item_rows }} as items
    {{ join_segment(least, "thresholds", by, "items") | nest }}
)

select
    segment{{ also(by) }}, value, rows{{ also(mass.bounds) }}, mark,
    cast(row_number() over (partition by segment order by rows desc, value) as int) as code
from items
where may_be_frequent
union all
select segment{{ also(by) }}, value, rows{{ also(mass.bounds) }}, mark, null from items where may_be_frequent is not true
