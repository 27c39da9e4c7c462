{% from "macros/common.sql" import also %}
-- First scan, a column at a time: the rows of each item.
-- One row: (value{{ also(entries.by) }}, rows).
with counted as (
{% for prefix, text in entries.wide.cells %}
    select {{ prefix | literal }} || text as value{{ also(entries.by) }}, rows
    from (select {{ text | nest(2) }} as text{{ also(entries.by) }}, count(*) as rows from {{ entries.wide.rows | nest }} as source group by all) as cells
    {{ "union all" if not loop.last else "" }}
{% endfor %}
)

select value{{ also(entries.by) }}, sum(rows) as rows
from counted
group by value{{ also(entries.by) }}
