{% from "baskets/shapes/written_list.sql" import is_list %}
-- Whether any text is written as a list.
select count(*) > 0
from {{ rows | nest(0) }} as source
where {{ is_list("items", written) }}
