{% from "sources/values/plain.sql" import may_not_be_plain %}
-- Whether the values that only one side has are plainly no other spellings of each other.
select count(seen.value) = 0 or count(*) filter (where
    {{ may_not_be_plain("coalesce(seen.value, known.value)") }}
) = 0
from {{ seen }} as seen
full join {{ known | nest(0) }} as known on known.scope = seen.scope and known.value = seen.value
where seen.value is null or known.value is null
