{% from "macros/common.sql" import also %}
{% from "macros/items.sql" import is_of %}
-- The first {{ top }} partners of each item: by confidence, then lift, then the order of the items.
select item, rank, partner, count, confidence, lift{{ also(by) }}
from (
    select
        {{ db.element("antecedent", 1) }} as item,
        {{ db.element("consequent", 1) }} as partner,
        count, confidence, lift{{ also(by) }},
        row_number() over (
            partition by antecedent{{ also(by) }} order by confidence desc nulls last, lift desc nulls last, consequent
        ) as rank
    from {{ rules }}
    where {{ db.length("antecedent") }} = 1 and {{ db.length("consequent") }} = 1
{% if unoffered %}
        and not {{ is_of(db.element("consequent", 1), unoffered) }}
{% endif %}
) as ranked
where rank <= {{ top }}
