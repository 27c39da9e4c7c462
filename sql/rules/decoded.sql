{% from "inputs/macros.sql" import also %}
{% from "itemsets/macros.sql" import decode %}
select
    {{ decode("rules.antecedent", "rules.segment") }} as antecedent_items,
    {{ decode("rules.consequent", "rules.segment") }} as consequent_items,
    rules.*{{ also(by, "segments") }}
from (
    {{ rules | nest }}
) as rules
{% if by %}
join {{ segments }} as segments on segments.segment = rules.segment
{% endif %}
cross join {{ names }} as names
