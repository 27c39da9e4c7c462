-- The rows to label, numbered so that they keep their order.
select *, {{ db.unique_id() }} as row_id
from {{ source | nest(0) }} as source
