{% from "macros/common.sql" import also %}
-- Each item of an itemset in turn is the consequent.
select
    family, item, segment{{ also(amounts) }},
    {{ db.filter("codes", "code", "code <> item") }} as antecedent,
    {{ db.list("item") }} as consequent
from (
    select family, segment, codes{{ also(amounts) }}, {{ db.explode(movable) }} as item
    from {{ itemsets | nest }} as itemsets
) as splits
