{% from "macros/common.sql" import also %}
{% from "macros/rules.sql" import without %}
{% set on_both %}{% for side in sides %}array_contains(allowed.{{ side }}, code){{ " and " if not loop.last else "" }}{% endfor %}{% endset %}
-- Each itemset's items by where they may be: only in the antecedent, only in the consequent, or in either.
select
    family, itemsets.segment, codes{{ also(amounts) }},
    {{ without("codes", "allowed.consequent") if "consequent" in sides else db.empty_list("int") }} as only_if,
    {{ without("codes", "allowed.antecedent") if "antecedent" in sides else db.empty_list("int") }} as only_then,
    {{ db.filter("codes", "code", on_both) if sides else "codes" }} as movable
from {{ itemsets | nest(0) }} as itemsets
{% if sides %}
join {{ allowed }} as allowed on allowed.segment = itemsets.segment
{% endif %}
{% if sides | length == 2 %}
where {{ db.length(without("codes", "concat(allowed.antecedent, allowed.consequent)")) }} = 0
{% endif %}
