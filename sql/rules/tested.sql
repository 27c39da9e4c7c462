{% from "macros/common.sql" import also %}
select rules.segment, antecedent, consequent{{ also(columns) }}, p_value, adjusted_p, tests
from {{ rules | nest(0) }} as rules
join {{ adjusted }} as tables
    on tables.segment = rules.segment and tables.together = rules.count
    and tables.left_total = least(antecedent_count, consequent_count)
    and tables.right_total = greatest(antecedent_count, consequent_count)
