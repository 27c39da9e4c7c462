{% from "inputs/macros.sql" import also %}
-- First scan: the rows of each item, which are at least as many as the baskets that hold it.
-- One row: (value{{ also(entries.by) }}, rows{{ ", entries" if entries.merged else "" }}).
select item as value{{ also(entries.by) }}, {{ "sum(copies) as rows, count(*) as entries" if entries.merged else "count(*) as rows" }}
from (
    {{ entries | nest }}
) as entries
group by all
