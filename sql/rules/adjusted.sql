-- Each rule's p-value, {{ {"holm": "with Holm's correction", "bh": "with Benjamini and Hochberg's correction", "none": "uncorrected"}[method] }}.
{% if method != "none" %}
-- Tests whose rules are not listed count as having a p-value of 1, which errs on the safe side.
{% endif %}
with ranked as (
    select
        rules.*,
        p_values.p_value,
        tests.tests,
        rank() over by_p as first_place,
        count(*) over by_p as last_place
    from (
        {{ rules | nest(2) }}
    ) as rules
    join {{ p_values }} as p_values
        on p_values.together = rules.count
        and p_values.left_total = least(rules.antecedent_count, rules.consequent_count)
        and p_values.right_total = greatest(rules.antecedent_count, rules.consequent_count)
        and p_values.total = rules.baskets
    join {{ tests }} as tests on tests.segment = rules.segment
    window by_p as (partition by rules.segment order by p_values.p_value)
)

select
    *,
{% if method == "holm" %}
    least(1, max((tests - first_place + 1) * p_value) over (partition by segment order by p_value)) as adjusted_p
{% elif method == "bh" %}
    least(1, min(tests / last_place * p_value) over (partition by segment order by p_value desc)) as adjusted_p
{% else %}
    p_value as adjusted_p
{% endif %}
from ranked
