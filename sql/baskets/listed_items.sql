{% from "macros/common.sql" import label %}
-- The items that an argument names.
select distinct {{ label("item", as_text) if as_text else "item" }} as item
from {{ rows | nest(0) }} as listed
where item is not null
