{% from "macros/common.sql" import also, mark_of, same_segment, share_of %}
-- A code for each item that has enough rows to be frequent: 1 for the commonest, and so on.
-- The marks of all rows are summed here and in the second scan, to notice a source that changes.
-- One row: (segment{{ also(entries.by) }}, value, rows, mark, code).
with segments as (
    select
{% if entries.by %}
        cast(row_number() over (order by {{ entries.by | join(", ") }}) as int) as segment{{ also(entries.by) }},
{% else %}
        1 as segment,
{% endif %}
        max(rows) filter (where value is not null) as most_rows
    from {{ item_rows }}
{% if entries.by %}
    group by {{ entries.by | join(", ") }}
{% endif %}
),

items as (
    select
        segments.segment{{ also(entries.by, "segments") }}, items.value, items.rows,
        {{ mark_of("items.value") }} as mark,
{% if known %}
        items.value is not null and items.rows >= known.min_count as may_be_frequent
{% elif guess %}
        items.value is not null and items.rows >= greatest({{ threshold.count }}, {{ share_of("greatest(most_rows, fewest.baskets)" if fewest is not none else "most_rows", threshold.support) }}) as may_be_frequent
{% else %}
        items.value is not null and items.rows >= {{ threshold.count }} as may_be_frequent
{% endif %}
    from {{ item_rows }} as items
    join segments on true{{ same_segment(entries.by, "items", "segments") }}
{% if known %}
    left join {{ known }} as known on known.segment = segments.segment
{% elif fewest is not none %}
    left join {{ fewest }} as fewest on true{{ same_segment(entries.by, "fewest", "segments") }}
{% endif %}
)

select
    segment{{ also(entries.by) }}, value, rows, mark,
    cast(row_number() over (partition by segment order by rows desc, value) as int) as code
from items
where may_be_frequent
union all
select segment{{ also(entries.by) }}, value, rows, mark, null
from items
where may_be_frequent is not true
