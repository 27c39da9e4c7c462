-- The rows that meet the condition.
select sqlmine_row.*
from {{ rows | nest(0) }} as result
where (
    {{ condition | verbatim }}
)
