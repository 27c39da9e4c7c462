{% from "macros/common.sql" import also %}
{% from "macros/rules.sql" import is_confident %}
-- The rules with {{ level }} item{{ "s" if level > 1 else "" }} moved to the consequent whose confidence is at least {{ confidence }}, compared in integers.
-- One row: (family, item, segment, antecedent, consequent, and the counts of the three itemsets).
with candidates as {{ candidates | nest(0) }},

supports as (
    select segment, codes{{ also(mass.sums) }}
    from {{ supports | nest }} as counted
)

select
    family, item, candidates.segment, antecedent, consequent{{ also(amounts, "candidates") }},
{% for name in mass.sums %}
    if_part.{{ name }} as antecedent_{{ name }},
    then_part.{{ name }} as consequent_{{ name }}{{ "," if not loop.last else "" }}
{% endfor %}
from candidates
join supports as if_part on if_part.segment = candidates.segment and if_part.codes = candidates.antecedent
join supports as then_part
    on then_part.segment = candidates.segment and then_part.codes = candidates.consequent
    and {{ db.length("then_part.codes") }} {{ ">=" if has_fixed_items else "=" }} {{ level }}
where {{ is_confident(confidence, mass) }}
{% if stop_after %}
-- A run that reaches this limit ends in an error.
limit {{ stop_after }}
{% endif %}
