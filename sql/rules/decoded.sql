{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import decode %}
select
    {{ decode("rules.antecedent", "rules.segment") }} as antecedent_items,
    {{ decode("rules.consequent", "rules.segment") }} as consequent_items,
    rules.{{ columns | join(", rules.") }}{{ also(by, "segments") }}
from {{ rules | nest(0) }} as rules
cross join {{ names }} as names
{% if by %}
join {{ segments }} as segments on segments.segment = rules.segment
{% endif %}
