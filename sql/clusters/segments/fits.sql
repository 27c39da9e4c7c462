{% from "clusters/segments/classes.sql" import each, highest %}
{% from "macros/log_factorial.sql" import log_factorial %}
-- The fit of each number of classes. The likelihood tends to rise with every class. The evidence, which is
-- the chance of the counts before any fitting (Dirichlet-multinomial), rises only with a distinct one.
-- The overlap is the entropy of the rows' memberships: 0 where each row's class is certain.
-- One row: (k, log_likelihood, log_evidence, overlap).
with likelihoods (k, log_likelihood, overlap) as (
{% for k, classes in levels.items() %}
    select
        {{ k }},
        sum(round(1e3 * weight * (best + ln(odds)))) / 1e3 - sum(weight) * ln(sum(weight) + {{ k }}),
        sum(round(1e3 * weight * (ln(odds) + ({{ each(classes, "exp(s# - best) * (best - s#)", " + ") }}) / odds))) / 1e3
    from (
        select *, {{ each(classes, "exp(s# - best)", " + ") }} as odds
        from (select *, {{ highest(classes) }} as best from {{ scores }}) as ranked
    ) as summed
{% if not loop.last %}
    union all
{% endif %}
{% endfor %}
),

-- The evidence is a product of gamma functions, each to a power.
factors (k, exponent, x) as (
    select k, 1, n / 1e6 + share from {{ hierarchy }}
    union all
    select k, -1, share from {{ hierarchy }}
    union all
    select k, -1, sum(n) / 1e6 + 1 from {{ hierarchy }} where value > 0 group by k, class, attribute
    union all
    select k, -1, sum(n) / 1e6 + k from {{ hierarchy }} where value = 0 group by k
    union all
    select k, 1, k from {{ hierarchy }} group by k
),

evidence as (
    select k, sum(exponent * round(1e6 * ({{ log_factorial("x") | nest(2) }} - ln(x)))) / 1e6 as log_evidence
    from factors
    group by k
)

select k, round(log_likelihood, 2) as log_likelihood, round(log_evidence, 2) as log_evidence, round(overlap, 2) as overlap
from likelihoods
join evidence using (k)
