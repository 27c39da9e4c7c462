{% from "macros/common.sql" import also %}
{# Each amount's bin, from a running total taken in spans, so that no one task sorts every amount. #}
with counted as (
    select amount, {{ rows_of_amount }} as rows, {{ "cast(amount as double)" if type not in ("date", "timestamp") else "cast(cast(amount as timestamp) as double)" }} as number
    from (
        select {{ value }} as amount{{ also(carried) }}
        from {{ rows | nest(2) }} as source
    ) as amounts
    where {{ db.is_finite("amount") if type == "double" else "amount is not null" }}
    group by amount
),

-- Both terms rise with the amount. One divides a narrow range, the other a range with outliers.
spanned as (
    select
        amount, rows,
        coalesce(floor(1024 * try_divide(number / 2 - low / 2, high / 2 - low / 2)), 0)
            + floor(64 * sign(number) * log1p(abs(number))) as span
    from counted
    cross join (select min(number) as low, max(number) as high from counted) as bounds
),

spans as (
    select span, sum(sum(rows)) over (order by span) - sum(rows) as earlier, sum(sum(rows)) over () as total
    from spanned
    group by span
)

select amount, floor({{ count }} * (earlier + sum(rows) over (partition by span order by amount) - rows / 2) / total) as bin
from spanned
join spans using (span)
