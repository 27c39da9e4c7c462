-- The rules whose confidence changed most, in standard errors. Where a rule holds in no basket, the
-- baskets with its antecedent are not known, and are taken to be as many as in the other period.
-- A rule whose items were not there in one period says little, and comes last. Rises and falls
-- take turns, so that a season of new products does not hide what fell.
-- One row: (sqlmine_number, the square of the standard errors).
with sized as (
    select
        sqlmine_number,
        count_before + count_after as count,
        lift_before is null or lift_after is null as lacks_items,
        coalesce(confidence_after, 0) - coalesce(confidence_before, 0) as change,
        count_before / nullif(confidence_before, 0) as before,
        count_after / nullif(confidence_after, 0) as after
    from {{ rows | nest }} as rules
),

pooled as (
    select sqlmine_number, lacks_items, count, change, coalesce(before, after) as before, coalesce(after, before) as after
    from sized
    where change <> 0
),

errors as (
    select sqlmine_number, lacks_items, change, count / (before + after) * (1 - count / (before + after)) * (1 / before + 1 / after) as variance
    from pooled
    where count > 0
),

scored as (
    select sqlmine_number, lacks_items, change > 0 as rose, change * change / nullif(variance, 0) as squared from errors
)

select sqlmine_number, squared
from (select *, row_number() over (partition by lacks_items, rose order by squared desc nulls last, sqlmine_number) as turn from scored) as ranked
order by lacks_items, turn, squared desc nulls last, sqlmine_number
limit {{ most }}
