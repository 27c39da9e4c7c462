-- Rules that would be drawn on top of each other become one point: the one with the best measure.
-- One row: (support, confidence, measure, rules, sqlmine_number).
with rules as (
    select sqlmine_number, support, ln(support) as x, confidence as y, cast({{ measure | identifier }} as double) as measure
    from (
        {{ rows | nest(2) }}
    ) as result
    where support > 0 and confidence is not null
),

extent as (
    select min(x) as x0, max(x) - min(x) as width, min(y) as y0, max(y) - min(y) as height from rules
),

placed as (
    select rules.*, floor((x - x0) / nullif(width, 0) * {{ across }}) as across, floor((y - y0) / nullif(height, 0) * {{ down }}) as down
    from rules
    cross join extent
),

ranked as (
    select
        *,
        count(*) over (partition by across, down) as rules,
        row_number() over (partition by across, down order by measure desc nulls last, sqlmine_number) as place
    from placed
)

select support, y, measure, rules, sqlmine_number
from ranked
where place = 1
order by 3 nulls first, 1, 2
