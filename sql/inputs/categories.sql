{% from "inputs/macros.sql" import label %}
-- The categories of each item.
-- One row: (item, depth, category).
with taxonomy as (
    {{ rows | nest }}
)

{% for alias, name in levels.items() %}
select distinct
    {{ meet("item") }} as item,
    {{ loop.index }} as depth,
    {{ "%s || %s" % ((name ~ "=") | literal, label(alias, types[alias])) if labelled else alias }} as category
from taxonomy
where item is not null and {{ alias }} is not null
{{ "union all" if not loop.last else "" }}
{% endfor %}
