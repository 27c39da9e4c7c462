-- A row on which the condition fails, found without failing.
select 1
from {{ relation }}
where try((
    {{ where | verbatim }}
) is true) is null
limit 1
