{% from "rules/macros.sql" import without %}
{% set amounts = ", count" ~ (", weight" if weighted else "") ~ (", value" if valued else "") %}
-- Each item of an itemset in turn is the consequent.
select
    family, item, segment{{ amounts }},
    {{ db.filter("codes", "code", "code <> item") }} as antecedent,
    {{ db.list("item") }} as consequent
from (
    select family, {{ db.explode(db.filter("codes", "code", "array_contains(allowed.consequent, code)") if "consequent" in sides else "codes") }} as item, itemsets.segment, codes{{ amounts }}
    from (select {{ db.row_id() }} as family, * from {{ db.with_row_id(itemsets) }}) as itemsets
{% if sides %}
    join {{ allowed }} as allowed on allowed.segment = itemsets.segment
{% endif %}
    where length > 1
{% if "antecedent" in sides %}
        and {{ db.length(without("codes", "allowed.antecedent")) }} < length
{% endif %}
{% if sides | length == 2 %}
        and {{ db.length(without("codes", "concat(allowed.antecedent, allowed.consequent)")) }} = 0
{% endif %}
) as splits
