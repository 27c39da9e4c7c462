-- What each antecedent offers, numbered from the best offer down: by confidence, then lift, count,
-- the shorter antecedent, and the order of the items.
-- One row: (offer, node, code, item, score, antecedent).
with offered as (
    select segment, antecedent, antecedent_codes, confidence, lift, count, {{ db.explode("consequent_codes") }} as code
    from {{ rules }}
    where confidence is not null
)

select
    cast(row_number() over (
        order by confidence desc, lift desc nulls last, count desc, {{ db.length("antecedent") }}, antecedent, dictionary.value, offered.segment
    ) as int) as offer,
    tree.id as node,
    offered.code,
    dictionary.value as item,
    offered.confidence as score,
    offered.antecedent
from offered
join {{ tree }} as tree on tree.segment = offered.segment and tree.codes = offered.antecedent_codes
join {{ dictionary }} as dictionary on dictionary.segment = offered.segment and dictionary.code = offered.code
