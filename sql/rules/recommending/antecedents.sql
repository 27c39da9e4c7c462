-- Each antecedent, under the number of its node in the tree.
-- One row: (node, segment, antecedent, antecedent_codes).
select tree.id as node, tree.segment, min(antecedent) as antecedent, antecedent_codes
from (select distinct segment, antecedent, antecedent_codes from {{ rules }}) as rules
join {{ tree }} as tree on tree.segment = rules.segment and tree.codes = rules.antecedent_codes
group by tree.id, tree.segment, antecedent_codes
