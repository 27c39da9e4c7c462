{% macro log_factorial(n) %}({{ n }} + 0.5) * ln(greatest({{ n }}, 1 / (2 * pi()))){% endmacro %}
-- The significance level is shared among all pairs of values (Bonferroni). Most pairs are far from
-- it on one side or the other, which Stirling's formula shows without the exact test: it gives the
-- log chance of a pair's own count to within 1/2, and the higher counts add a geometric series.
-- One row: a dense pair that may pass, with (highest_p, certain).
with cells as (
    select
        *,
        cast(together as double) as a,
        cast(left_total - together as double) as b,
        cast(right_total - together as double) as c,
        cast(total - left_total - right_total + together as double) as d,
        (select {{ significance }} / ((pow(count(*), 2) - sum(domain_size)) / 2) from {{ domains }}) as highest_p
    from {{ pairs }}
),

estimated as (
    select
        *,
        {{ log_factorial("a + b") }}
            + {{ log_factorial("c + d") }}
            + {{ log_factorial("a + c") }}
            + {{ log_factorial("b + d") }}
            - (
                {{ log_factorial("a") }}
                + {{ log_factorial("b") }}
                + {{ log_factorial("c") }}
                + {{ log_factorial("d") }}
                + {{ log_factorial("a + b + c + d") }}
            )
            - ln(2 * pi()) / 2 as log_chance
    from cells
)

select
    value, other_value, together, left_total, right_total, total, expected, highest_p,
    log_chance + 0.5 - ln(1 - b * c / (a + 1) / (d + 1)) < ln(highest_p / 10) as certain
from estimated
where log_chance - 0.5 <= ln(highest_p)
