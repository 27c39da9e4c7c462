-- An antecedent can offer an item in several rules. The most confident of them counts.
select node, code, best.confidence as score, nullif(best.lift, -1) as lift, best.count
from (
    select node, code, max({{ db.record({"confidence": "confidence", "lift": "coalesce(lift, -1)", "count": "count"}) }}) as best
    from {{ entries | nest }} as entries
    group by node, code
) as offered
