{% from "macros/common.sql" import also, rough_weight %}
-- First scan: the rows of each item, which are at least as many as the baskets that hold it.
-- One row: (value{{ also(entries.by) }}, rows{{ also(entries.mass.bounds) }}).
select item as value{{ also(entries.by) }}, {{ "sum(copies) as rows" if entries.merged else "count(*) as rows" }}
{%- for column in entries.mass.bounds %}, sum({{ rough_weight() }}{{ " * copies" if entries.merged else "" }}) as {{ column }}{% endfor %}

from (
    {{ entries | nest }}
) as entries
group by all
