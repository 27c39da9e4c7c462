{% from "macros/rules.sql" import without %}
{% set given = "allowed.antecedent" if "antecedent" in sides else none %}
{% set then = "allowed.consequent" if "consequent" in sides else none %}
{% set on_both %}{% for side in sides %}array_contains(allowed.{{ side }}, code){{ " and " if not loop.last else "" }}{% endfor %}{% endset %}
-- The itemsets that can make a rule, with their items parted by the sides that they may be on.
select
    family, itemsets.segment, codes, count{{ ", weight" if weighted else "" }}{{ ", value" if valued else "" }},
    {{ without("codes", then) if then else db.empty_list("int") }} as only_if,
    {{ without("codes", given) if given else db.empty_list("int") }} as only_then,
    {{ db.filter("codes", "code", on_both) if sides else "codes" }} as movable
from (select {{ db.row_id() }} as family, * from {{ db.with_row_id(itemsets) }}) as itemsets
{% if sides %}
join {{ allowed }} as allowed on allowed.segment = itemsets.segment
{% endif %}
where length > 1
{% if given and then %}
    and {{ db.length(without("codes", "concat(%s, %s)" % (given, then))) }} = 0
{% endif %}
