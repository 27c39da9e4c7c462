{% set amounts = ", count" ~ (", weight" if weighted else "") ~ (", value" if valued else "") %}
-- Each movable item of an itemset in turn is the consequent.
{% if "antecedent" in sides %}
-- It joins the items that may not be in the antecedent. Item 0 leaves those on their own.
{% endif %}
select *
from (
    select
        family, item, segment{{ amounts }},
{% if "antecedent" in sides %}
        {{ db.filter("codes", "code", "code <> item and not array_contains(only_then, code)") }} as antecedent,
        {{ db.filter("codes", "code", "code = item or array_contains(only_then, code)") }} as consequent
    from (
        select *, {{ db.explode("array_append(movable, 0)") }} as item
{% else %}
        {{ db.filter("codes", "code", "code <> item") }} as antecedent,
        {{ db.list("item") }} as consequent
    from (
        select *, {{ db.explode("movable") }} as item
{% endif %}
        from (
            {{ splittable | nest(3) }}
        ) as itemsets
    ) as splits
) as splits
{% if "antecedent" in sides %}
where {{ db.length("antecedent") }} > 0 and {{ db.length("consequent") }} between 1 and {{ longest }}
{% endif %}
