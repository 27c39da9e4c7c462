-- A rule offers each item of its consequent.
select node, {{ columns | join(", ") }}, {{ db.explode("consequent_codes") }} as code
from {{ rules }} as rules
join {{ antecedents }} as antecedents using (segment, antecedent_codes)
where confidence is not null
