{% from "macros/common.sql" import same_segment %}
-- Each rule with its counts in both periods.
select
    rules.*,
{% for name in compared %}
    earlier.{{ name }} as {{ name }}_before, later.{{ name }} as {{ name }}_after,
{% endfor %}
    later.confidence - earlier.confidence as confidence_change,
    abs(later.confidence - earlier.confidence) as size_of_change
from {{ either }} as rules
{% for alias, table in (("earlier", before), ("later", after)) %}
join {{ table }} as {{ alias }}
    on {{ alias }}.antecedent = rules.antecedent and {{ alias }}.consequent = rules.consequent{{ same_segment(by, alias, "rules") }}
{% endfor %}
