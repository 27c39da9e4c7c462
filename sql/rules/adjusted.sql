-- Each rule's p-value, {{ {"holm": "with Holm's correction", "bh": "with Benjamini and Hochberg's correction", "none": "uncorrected"}[method] }}.
{% if method != "none" %}
-- Tests whose rules are not listed count as having a p-value of 1, which errs on the safe side.
{% endif %}
with rules as {{ db.unstored() }}(
    select *, least(antecedent_count, consequent_count) as left_total, greatest(antecedent_count, consequent_count) as right_total
    from (
        {{ rules | nest(2) }}
    ) as rules
),

tested as (
    select *
    from (select segment, count as together, left_total, right_total, baskets as total, count(*) as ties from rules group by all) as tables
    join {{ p_values }} as p_values using (together, left_total, right_total, total)
),

-- Spans rise with the p-value. Running figures are taken within and then across them, so that no one
-- task sorts every p-value.
tied as (
    select segment, p_value, cast(sum(ties) as bigint) as ties, floor(4 * ln(greatest(p_value, 1e-307))) + floor(1024 * p_value) as span
    from tested
    group by segment, p_value
),

spans as (
    select segment, span, cast(sum(sum(ties)) over (partition by segment order by span) - sum(ties) as bigint) as earlier
    from tied
    group by segment, span
),

ranked as (
    select
        segment, span, p_value, ties, tests,
        earlier + cast(sum(ties) over (partition by segment, span order by p_value) as bigint) as last_place
    from tied
    join spans using (segment, span)
    join {{ tests }} as tests using (segment)
),

{% if method == "none" %}
adjusted as (select *, p_value as adjusted_p from ranked)
{% else %}
{% set extreme, outer, direction, scaled = ("max", "greatest", "", "(tests - (last_place - ties + 1) + 1) * p_value") if method == "holm" else ("min", "least", " desc", "tests / last_place * p_value") %}
scaled as (select *, {{ scaled }} as scaled_p from ranked),

carried as (
    select
        segment, span,
        {{ extreme }}({{ extreme }}(scaled_p)) over (
            partition by segment order by span{{ direction }} rows between unbounded preceding and 1 preceding
        ) as carried_p
    from scaled
    group by segment, span
),

adjusted as (
    select
        *,
        least(1, {{ outer }}(carried_p, {{ extreme }}(scaled_p) over (partition by segment, span order by p_value{{ direction }}))) as adjusted_p
    from scaled
    join carried using (segment, span)
)
{% endif %}

select rules.*, tests.p_value, tests.tests, tests.last_place, tests.adjusted_p
from rules
join (select * from tested join adjusted using (segment, p_value)) as tests
    on tests.segment = rules.segment and tests.together = rules.count
    and tests.left_total = rules.left_total and tests.right_total = rules.right_total
