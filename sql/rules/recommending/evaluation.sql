{% from "macros/common.sql" import also, same_segment %}
-- For each score: the share of baskets whose hidden item is offered; the mean of 1 / its rank, or
-- of 0; the share that are offered anything; and how many different items are offered.
with lists as (
{% for score, parts in lists.items() %}
{% set is_first = loop.first %}
{% for part in parts %}
{% if not (is_first and loop.first) %}
    union all
{% endif %}
    select '{{ score }}' as score, cart, rank, item from {{ part | nest }} as listed
{% endfor %}
{% endfor %}
),

scores (score, place) as (
    values {% for score in lists %}('{{ score }}', {{ loop.index }}){{ ", " if not loop.last else "" }}{% endfor %}

),

rates as (
    select
        scores.score, scores.place{{ also(by, "trials") }},
        count(*) as baskets,
        count(hits.rank) as hits,
        count(hits.rank) / count(*) as hit_rate,
        -- Summed as integers, which do not depend on the order of the terms.
        coalesce(sum(cast(round(1e9 / hits.rank) as bigint)), 0) / 1e9 / count(*) as reciprocal_rank,
        count(firsts.rank) / count(*) as coverage
    from {{ trials }} as trials
    cross join scores
    left join lists as hits on hits.score = scores.score and hits.cart = trials.cart and hits.item = trials.item
    left join (select score, cart, rank from lists where rank = 1) as firsts on firsts.score = scores.score and firsts.cart = trials.cart
    group by scores.score, scores.place{{ also(by, "trials") }}
),

variety as (
    select score{{ also(by) }}, count(distinct lists.item) as items_offered
    from lists
    join {{ trials }} as trials on trials.cart = lists.cart
    group by score{{ also(by) }}
)

select rates.*, coalesce(items_offered, 0) as items_offered
from rates
left join variety on variety.score = rates.score{{ same_segment(by, "variety", "rates") }}
