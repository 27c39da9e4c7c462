-- Each value, with its text if the model names it.
-- One row: (scope, attribute, value, known).
select domains.name as scope, domains.attribute, domains.value, known.value as known
from {{ domains }} as domains
left join {{ known | nest(0) }} as known on known.scope = domains.name and known.value = domains.label
