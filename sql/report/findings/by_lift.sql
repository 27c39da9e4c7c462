{% from "rules/affinities/formulas.sql" import evidence %}
-- The rows whose plain lift is the furthest over 1, for the baskets behind it.
select sqlmine_number
from {{ rows | nest(0) }} as result
order by case when lift > 1 and count > 0 then {{ evidence("count", "(count / lift)") | nest }} end desc nulls last, confidence desc nulls last, sqlmine_number
limit {{ most }}
