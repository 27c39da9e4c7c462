{% from "macros/common.sql" import also %}
{% from "macros/items.sql" import is_of %}
-- What each antecedent offers, numbered from the best offer down: by score, then lift, count,
-- the shorter antecedent, and the order of the items.
-- One row: (offer, node, code, item, score, antecedent{{ also(kept) }}, place), where `place`
-- numbers the offers of one antecedent.
with offered as (
    select
        scored.*, segment, antecedent,
        -- Better offers have higher spans, so no one task sorts them all. Lift parts the many certain rules.
        cast(floor(1024 * score) as bigint)
            + case when score >= 1 and lift > 1 then cast(floor(64 * ln(least(lift, 1e18))) as bigint) else 0 end as span
    from {{ scored | nest }} as scored
    join {{ antecedents }} as antecedents on antecedents.node = scored.node
),

spans as (
    select span, sum(count(*)) over (order by span desc) - count(*) as earlier from offered group by span
),

numbered as (
    select
        cast(spans.earlier + row_number() over (
            partition by offered.span
            order by score desc, lift desc nulls last, count desc, {{ db.length("antecedent") }}, antecedent, dictionary.value, offered.segment
        ) as int) as offer,
        offered.node,
        offered.code,
        dictionary.value as item,
        offered.score,
        offered.antecedent{{ also(kept, "offered") }}
    from offered
    join spans on spans.span = offered.span
    join {{ dictionary }} as dictionary on dictionary.segment = offered.segment and dictionary.code = offered.code
{% if unoffered %}
    -- An attribute can be a reason, but is nothing to offer.
    where not {{ is_of("dictionary.value", unoffered) }}
{% endif %}
)

select *, cast(row_number() over (partition by node order by offer) as int) as place from numbered
