-- Rules that would be drawn on top of each other become one point, with their best measure.
-- One row: (support, confidence, measure, rules).
with rules as (
    select support, ln(support) as x, confidence as y, cast({{ measure | identifier }} as double) as measure
    from (
        {{ rows | nest(2) }}
    ) as result
    where support > 0 and confidence is not null
),

extent as (
    select min(x) as x0, max(x) - min(x) as width, min(y) as y0, max(y) - min(y) as height from rules
)

select (min(support) + max(support)) / 2, (min(y) + max(y)) / 2, max(measure), count(*)
from rules
cross join extent
group by floor((x - x0) / nullif(width, 0) * {{ across }}), floor((y - y0) / nullif(height, 0) * {{ down }})
order by 3 nulls first, 1, 2
