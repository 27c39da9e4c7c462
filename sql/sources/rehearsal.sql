{# The ORDER BY hides from the optimizer that the row is NULL, or it would skip the literals. #}
select (
    {{ where | verbatim }}
)
from (select * from {{ relation }} order by random()) as nulls
