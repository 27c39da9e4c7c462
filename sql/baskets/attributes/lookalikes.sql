{% from "macros/items.sql" import is_of %}
-- An item that could not be told from those of an attribute.
select concat(
    'The item "', min(item), '" is spelt like those of an attribute; rename that column in a view or a query.'
) as problem
from {{ entries.rows | nest(0) }} as entries
where {{ is_of("item", names) }}
having count(*) > 0
