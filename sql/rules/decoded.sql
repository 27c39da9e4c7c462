{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import decode %}
select decoded.*{{ also(by, "segments") }}
from (
    select
        {{ decode("rules.antecedent", "rules.segment") }} as antecedent_items,
        {{ decode("rules.consequent", "rules.segment") }} as consequent_items,
        rules.*
    from (
        {{ rules | nest(2) }}
    ) as rules
    cross join {{ names }} as names
) as decoded
{% if by %}
join {{ segments }} as segments on segments.segment = decoded.segment
{% endif %}
