{% from "macros/common.sql" import also %}
{% from "macros/rules.sql" import confidence, lift, support %}
-- Each rule with its items, and its counts and measures in both periods.
with itemsets as (
    select
        sides.side, sides.items{{ also(by, "segments") }},
{% for period in counts %}
        {% for name in ("count", "baskets", "mass", "total") %}in_{{ period }}.{{ name }} as {{ name }}_{{ period }}{{ ", " if not loop.last else "" }}{% endfor %}{{ "," if not loop.last else "" }}
{% endfor %}
    from {{ sides }} as sides
{% if by %}
    join {{ segments }} as segments on segments.segment = sides.segment
{% endif %}
{% for period, table in counts.items() %}
    join {{ table }} as in_{{ period }} on in_{{ period }}.side = sides.side
{% endfor %}
),

measured as (
    select
{% for period in counts %}
{% set ac, a, c, n = "whole.mass_" ~ period, "if_part.mass_" ~ period, "then_part.mass_" ~ period, "whole.total_" ~ period %}
        whole.count_{{ period }}, whole.baskets_{{ period }},
        {{ support(ac, n) }} as support_{{ period }},
        {{ confidence(ac, a) }} as confidence_{{ period }},
        {{ lift(ac, a, c, n) }} as lift_{{ period }},
{% endfor %}
        if_part.items as antecedent, then_part.items as consequent, rules.found_in{{ also(by, "whole") }}
    from {{ rules }} as rules
    join itemsets as whole on whole.side = rules.whole
    join itemsets as if_part on if_part.side = rules.antecedent
    join itemsets as then_part on then_part.side = rules.consequent
)

select
    *,
    confidence_after - confidence_before as confidence_change,
    abs(confidence_after - confidence_before) as size_of_change
from measured
