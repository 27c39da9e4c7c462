{% from "macros/rules.sql" import product_at_least %}
{% set mass = "weight" if weighted else "count" %}
select rules.*, segments.baskets{{ ", segments.weight as total_weight" if weighted else "" }}
from (
{% for table in levels %}
    select * from {{ table }}{{ " union all" if not loop.last else "" }}
{% endfor %}
) as rules
join {{ segments }} as segments on segments.segment = rules.segment
{% if lift is not none %}
where consequent_{{ mass }} > 0 and {{ product_at_least(
    ["rules." ~ mass, "segments.weight" if weighted else "segments.baskets", lift.denominator],
    ["antecedent_" ~ mass, "consequent_" ~ mass, lift.numerator], weighted) }}
{% endif %}
