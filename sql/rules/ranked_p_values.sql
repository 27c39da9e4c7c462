-- Each distinct p-value with the number of rules that have it, and the place of the last of them.
-- Spans rise with the p-value. Running figures are taken within and then across spans, so that no
-- one task sorts every p-value.
-- One row: (segment, span, p_value, ties, tests, last_place).
with tied as (
    select
        segment, p_value,
        cast(sum(rules) as bigint) as ties,
        floor(4 * ln(greatest(p_value, 1e-307))) + floor(1024 * p_value) as span
    from {{ tables | nest }} as tables
    group by segment, p_value
),

spans as (
    select segment, span, cast(sum(sum(ties)) over (partition by segment order by span) - sum(ties) as bigint) as earlier
    from tied
    group by segment, span
)

select
    segment, span, p_value, ties, tests,
    earlier + cast(sum(ties) over (partition by segment, span order by p_value) as bigint) as last_place
from tied
join spans using (segment, span)
join {{ tests }} as tests using (segment)
