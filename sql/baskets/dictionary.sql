{% from "macros/common.sql" import also, join_segment, mark_of %}
-- A code for each item that has enough rows to be frequent: 1 for the commonest, and so on.
-- Its mark is a checksum, which both scans add up to notice a source that changes between them.
-- One row: (segment{{ also(by) }}, value, rows, mark, code).
with items as (
    select
        thresholds.segment{{ also(by, "items") }}, value, rows,
        {{ mark_of("value") }} as mark,
        value is not null and rows >= thresholds.min_count as may_be_frequent
    from {{ item_rows }} as items
    {{ join_segment(least, "thresholds", by, "items") | nest }}
)

select
    segment{{ also(by) }}, value, rows, mark,
    cast(row_number() over (partition by segment order by rows desc, value) as int) as code
from items
where may_be_frequent
union all
select segment{{ also(by) }}, value, rows, mark, null from items where may_be_frequent is not true
