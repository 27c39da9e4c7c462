{% from "macros/common.sql" import also %}
-- Items that may not be in the antecedent are in the consequent, and each movable item in turn
-- joins them. Item 0 leaves them on their own.
select family, item, segment{{ also(amounts) }}, antecedent, consequent
from (
    select
        family, item, segment{{ also(amounts) }},
        {{ db.filter("codes", "code", "code <> item and not array_contains(only_then, code)") }} as antecedent,
        {{ db.filter("codes", "code", "code = item or array_contains(only_then, code)") }} as consequent
    from (
        select family, segment, codes, only_then{{ also(amounts) }}, {{ db.explode("array_append(movable, 0)") }} as item
        from {{ itemsets | nest(2) }} as itemsets
    ) as moves
) as splits
where {{ db.length("antecedent") }} > 0 and {{ db.length("consequent") }} between 1 and {{ longest }}
