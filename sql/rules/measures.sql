{% from "macros/common.sql" import also, weight_of %}
{% from "macros/rules.sql" import confidence, lift, ratio, support %}
{% set total = "total_weight" if mass.extra else "baskets" %}
-- The rules and their measures. A measure that is 0/0 is NULL.
with rules as {{ rules | nest(0) }},

-- Of n baskets, a hold the antecedent, c the consequent and ac both.
cells as (
    select
        *,
        cast({{ total }} as double) as n,
        cast(antecedent_{{ mass.column }} as double) as a,
        cast(consequent_{{ mass.column }} as double) as c,
        cast({{ mass.column }} as double) as ac,
        cast(antecedent_{{ mass.column }} - {{ mass.column }} as double) as only_a,
        cast(consequent_{{ mass.column }} - {{ mass.column }} as double) as only_c,
        cast({{ total }} - antecedent_{{ mass.column }} - consequent_{{ mass.column }} + {{ mass.column }} as double) as neither
    from rules
),

-- n times the number by which ac is more than independence would give.
excesses as (
    select *, ac * neither - only_a * only_c as excess from cells
)

select
    antecedent_items as antecedent, consequent_items as consequent{{ also(kept) }},
    count, antecedent_count, consequent_count, baskets,
{% if mass.extra %}
{% for name in ("weight", "antecedent_weight", "consequent_weight", "total_weight") %}
    {{ weight_of(name) }} as {{ name }},
{% endfor %}
{% else %}
    n * (excess / nullif(a * (n - a), 0)) * (excess / nullif(c * (n - c), 0)) as chi_square,
    -- The lower end of Wilson's 95% interval, where z² = 3.84.
    greatest(ac + 3.841458820694124e0 / 2 - 1.959963984540054e0 * sqrt(ac * only_a / nullif(a, 0) + 3.841458820694124e0 / 4), 0)
        / (nullif(a, 0) + 3.841458820694124e0) as confidence_lower,
{% endif %}
    {{ support("ac", "n") }} as support,
    {{ confidence("ac", "a") }} as confidence,
    {{ lift("ac", "a", "c", "n") }} as lift,
    excess / nullif(n * n, 0) as leverage,
    {{ ratio("a * (only_a + neither)", "n * only_a") }} as conviction,
    excess / nullif(greatest(ac * (only_c + neither), a * only_c), 0) as zhang,
    ac / nullif(a + only_c, 0) as jaccard,
    excess / nullif(a * (only_a + neither), 0) as certainty,
    ac * (a + c) / nullif(2 * a * c, 0) as kulczynski,
    ac / nullif(sqrt(a * c), 0) as cosine,
    {{ ratio("ac * neither", "only_a * only_c") }} as odds_ratio,
    abs(a - c) / nullif(a + only_c, 0) as imbalance
from excesses
