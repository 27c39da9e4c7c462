{% from "macros/common.sql" import also %}
-- Every offer of each cart's contenders.
-- One row: (cart, code, offer{{ also(kept) }}).
select cart, code, offer{{ also(kept) }}
from {{ wanted }} as wanted
join {{ offers }} as offers using (node, code)
