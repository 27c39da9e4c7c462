{#
  Fisher's exact test, one-sided. `tables` is a table or subquery with the columns
  (together, left_total, right_total, total); the result has those and p_value, one row per
  distinct table.
#}
{% from "macros/log_factorial.sql" import log_factorial %}
-- Fisher's exact test: the chance of at least this overlap, given both margins.
-- One row: (together, left_total, right_total, total, p_value).
with overlap as (
    select distinct
        together, left_total, right_total, total,
        cast(together as double) as in_both,
        cast(left_total - together as double) as left_only,
        cast(right_total - together as double) as right_only,
        cast(total - left_total - right_total + together as double) as in_neither
    from {{ tables | nest }} as tables
),

-- Sum the tail that leads away from the mean, whose terms only shrink. Below the mean that is the
-- lower tail: the upper tail of the mirrored table, and the answer is its complement.
tail as (
    select
        together, left_total, right_total, total, mirrored,
        case when mirrored then left_only + 1 else in_both end as a,
        case when mirrored then in_both - 1 else left_only end as b,
        case when mirrored then in_neither - 1 else right_only end as c,
        case when mirrored then right_only + 1 else in_neither end as d
    from (select *, in_both * in_neither < left_only * right_only and in_both * in_neither > 0 as mirrored from overlap) as judged
),

first_term as (
    select
        *,
        {{ db.reduce(
            db.transform(db.list("a + b, c + d, a + c, b + d"), "n", log_factorial("n")),
            "0e0", "logs", "term", "logs + term") | nest(2) }}
        - {{ db.reduce(
            db.transform(db.list("a, b, c, d, a + b + c + d"), "n", log_factorial("n")),
            "0e0", "logs", "term", "logs + term") | nest(2) }} as log_chance,
        -- Later terms fall below 1e-16 of the first: geometrically, or as a bell curve does.
        cast(case when a * d = 0 then 0 else least(
            b, c,
            40 + 9 * sqrt(least(a, b, c, d) + 1),
            1 + 38 / greatest(ln((a + 1) * (d + 1) / greatest(b * c, 1)), 1e-9)
        ) end as int) as terms
    from tail
),

summed as (
    select
        *,
        exp(log_chance) * {{ db.reduce(
            db.sequence(0, "terms"), "0e0", "rest", "i",
            "1 + rest * (b - terms + i) * (c - terms + i) / ((a + terms - i + 1) * (d + terms - i + 1))") }} as chance
    from first_term
)

select
    together, left_total, right_total, total,
    case when a * d = 0 then 1e0 when mirrored then 1 - chance else least(chance, 1) end as p_value
from summed
