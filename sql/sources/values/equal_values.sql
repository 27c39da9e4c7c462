-- Each value that is seen, with the known value that equals it, or NULL.
-- One row: (scope, value, known).
select seen.scope, seen.value, known.value as known
from {{ seen | nest(0) }} as seen
left join {{ known | nest(0) }} as known on known.scope = seen.scope and known.value = seen.value
where seen.value is not null
