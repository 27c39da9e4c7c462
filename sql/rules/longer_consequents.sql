{% from "macros/common.sql" import also %}
-- Two confident rules of one itemset whose consequents differ only in their last item make a candidate.
select
    a.id as family, b.item, a.segment{{ also(amounts, "a") }},
    {{ db.filter("a.antecedent", "code", "code <> b.item") }} as antecedent,
    {{ db.descending("array_append(a.consequent, b.item)") if has_fixed_items else "array_append(a.consequent, b.item)" }} as consequent
from (select {{ db.row_id() }} as id, family, item, segment, antecedent, consequent{{ also(amounts) }} from {{ db.with_row_id(rules) }}) as a
join {{ rules }} as b on b.family = a.family and b.item < a.item
where {{ db.length("a.antecedent") }} > 1
{% if has_fixed_items %}
    and b.item > 0 and {{ db.length("a.consequent") }} < {{ longest }}
{% endif %}
