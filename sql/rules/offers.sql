-- What each antecedent offers, numbered from the best offer down: by confidence, then lift, count,
-- the shorter antecedent, and the order of the items.
-- One row: (offer, node, code, item, score, antecedent).
with offered as (
    select
        segment, antecedent, antecedent_codes, confidence, lift, count,
        -- Better offers have higher spans, so no one task sorts them all. Lift parts the many certain rules.
        cast(floor(1024 * confidence) as bigint)
            + case when confidence >= 1 and lift > 1 then cast(floor(64 * ln(least(lift, 1e18))) as bigint) else 0 end as span,
        {{ db.explode("consequent_codes") }} as code
    from {{ rules }}
    where confidence is not null
),

spans as (
    select span, sum(count(*)) over (order by span desc) - count(*) as earlier from offered group by span
)

select
    cast(spans.earlier + row_number() over (
        partition by offered.span
        order by confidence desc, lift desc nulls last, count desc, {{ db.length("antecedent") }}, antecedent, dictionary.value, offered.segment
    ) as int) as offer,
    tree.id as node,
    offered.code,
    dictionary.value as item,
    offered.confidence as score,
    offered.antecedent
from offered
join spans on spans.span = offered.span
join {{ tree }} as tree on tree.segment = offered.segment and tree.codes = offered.antecedent_codes
join {{ dictionary }} as dictionary on dictionary.segment = offered.segment and dictionary.code = offered.code
