{% from "macros/common.sql" import also %}
{% from "macros/rules.sql" import join_segment %}
-- The rules with their items as codes, in descending order.
select
    segments.segment, rules.antecedent, rules.consequent{{ also(kept, "rules") }},
    if_part.codes as antecedent_codes,
    then_part.codes as consequent_codes{% if with_wholes %},
    {{ db.descending("concat(if_part.codes, then_part.codes)") }} as codes{% endif %}

from {{ rules }} as rules
{{ join_segment(segments, by, "rules") }}
join {{ sides }} as if_part on if_part.segment = segments.segment and if_part.items = rules.antecedent
join {{ sides }} as then_part on then_part.segment = segments.segment and then_part.items = rules.consequent
