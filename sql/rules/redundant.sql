{% from "joins.sql" import looked_up %}
{% from "macros/rules.sql" import product_at_least %}
{% set mass = "weight" if weighted else "count" %}
-- Rules that a simpler one, with a part of their antecedent, does as well as.
with simpler as (
    select tree.id as node, rules.{{ mass }}, rules.antecedent_{{ mass }}
    from {{ tree }} as tree
    join {{ rules }} as rules on rules.kin = tree.segment and rules.antecedent = tree.codes
)

select distinct matches.rule
from (
    {{ matches | nest }}
) as matches
join ({{ looked_up("node, %s, antecedent_%s" % (mass, mass), "simpler") }}) as simpler on simpler.node = matches.node
join ({{ looked_up("rule, %s, antecedent_%s" % (mass, mass), rules) }}) as longer on longer.rule = matches.rule
where {{ product_at_least(["simpler." ~ mass, "longer.antecedent_" ~ mass], ["longer." ~ mass, "simpler.antecedent_" ~ mass], weighted) }}
