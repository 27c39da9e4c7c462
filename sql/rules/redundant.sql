{% from "joins.sql" import looked_up %}
{% from "macros/rules.sql" import product_at_least %}
{% set both, given = mass.column, "antecedent_" ~ mass.column %}
-- Rules that a simpler one, with a part of their antecedent, does as well as.
with simpler as (
    select tree.id as node, rules.{{ both }}, rules.{{ given }}
    from {{ tree }} as tree
    join {{ rules }} as rules on rules.kin = tree.segment and rules.antecedent = tree.codes
)

select distinct matches.rule
from {{ matches | nest(0) }} as matches
join ({{ looked_up("node, %s, %s" % (both, given), "simpler") }}) as simpler on simpler.node = matches.node
join ({{ looked_up("rule, %s, %s" % (both, given), rules) }}) as longer on longer.rule = matches.rule
where {{ product_at_least(["simpler." ~ both, "longer." ~ given], ["longer." ~ both, "simpler." ~ given], mass) }}
