{% from "macros/common.sql" import also %}
select
    rules.antecedent as antecedent_items, rules.consequent as consequent_items{{ also(by, "rules") }}{{ also(figures, "rules") }},
{% for name in mass.sums %}
    whole.{{ name }}, if_part.{{ name }} as antecedent_{{ name }}, then_part.{{ name }} as consequent_{{ name }},
{% endfor %}
{% if sums is not none %}
    {{ "sums.value" if exact_value else "cast(sums.value as double)" }} as value,
{% endif %}
    totals.baskets{% for name in mass.extra %}, totals.{{ name }} as total_{{ name }}{% endfor %}

from {{ rules }} as rules
join {{ totals }} as totals on totals.segment = rules.segment
join {{ counts }} as whole on whole.segment = rules.segment and whole.codes = rules.codes
join {{ counts }} as if_part on if_part.segment = rules.segment and if_part.codes = rules.antecedent_codes
join {{ counts }} as then_part on then_part.segment = rules.segment and then_part.codes = rules.consequent_codes
{% if sums is not none %}
join {{ sums }} as sums on sums.segment = rules.segment and sums.codes = rules.codes
{% endif %}
