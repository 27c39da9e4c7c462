-- A code for each item of the rules. Items in many rules are common, and get low codes.
-- One row: (segment, value, code).
select segment, value, cast(row_number() over (partition by segment order by count(*) desc, value) as int) as code
from (select segment, {{ db.explode("concat(antecedent, consequent)") }} as value from {{ rules }}) as items
group by segment, value
