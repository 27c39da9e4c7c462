{% from "rules/affinities/formulas.sql" import evidence %}
-- The sets whose count is {{ "below" if apart else "above" }} what was expected, beyond chance.
-- The evidence for that is minus the logarithm of the p-value of a Poisson count.
-- One row: as before, with (evidence, tests, strength).
with weighed as (
    select
        sets.*,
        {{ evidence("count", "expected") | nest(2) }} as evidence,
        tests{% for taken in range(2, level) %} * greatest((items - {{ taken }}) / {{ taken + 1 }}, 1){% endfor %} as tests
    from {{ sets | nest }} as sets
    join {{ families }} as families on families.segment = sets.segment
    where count {{ "<" if apart else ">" }} expected
)

select *, {{ "least(evidence, weakest_part)" if level > 2 else "evidence" }} as strength
from weighed
where evidence >= ln(tests / {{ max_p | literal }})
