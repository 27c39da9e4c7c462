{% from "macros/rules.sql" import is_confident %}
-- The rules with {{ level }} item{{ "s" if level > 1 else "" }} moved to the consequent whose confidence is at least {{ confidence }}, compared in integers.
-- One row: (family, item, segment, antecedent, consequent, and the counts of the three itemsets).
with candidates as (
    {{ candidates | nest }}
),

supports as (
    select * from {{ supports | nest }} as supports
)

select
    candidates.*,
    if_part.count as antecedent_count,
    then_part.count as consequent_count{% if weighted %},
    if_part.weight as antecedent_weight,
    then_part.weight as consequent_weight{% endif %}

from candidates
join supports as if_part on if_part.segment = candidates.segment and if_part.codes = candidates.antecedent
join (select * from supports where {{ db.length("codes") }} {{ ">=" if "antecedent" in sides else "=" }} {{ level }}) as then_part
    on then_part.segment = candidates.segment and then_part.codes = candidates.consequent
where {{ is_confident(confidence, weighted) }}
{% if stop_after %}
-- A run that reaches this limit ends in an error.
limit {{ stop_after }}
{% endif %}
