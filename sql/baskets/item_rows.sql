{% from "macros/common.sql" import also %}
-- First scan: the rows of each item, which are at least as many as the baskets that hold it.
-- One row: (value{{ also(entries.by) }}, rows).
select item as value{{ also(entries.by) }}, {{ "sum(copies) as rows" if entries.merged else "count(*) as rows" }}
from (
    {{ entries | nest }}
) as entries
group by all
