{% from "macros/common.sql" import label %}
-- The categories of each item: `listed` as the taxonomy spells it, and `item` as the baskets do.
-- One row: (listed, item, depth, category).
with taxonomy as (
    select listed.*, matches.value
    from {{ rows | nest }} as listed
    left join {{ matches }} as matches on matches.known = listed.item
)

{% for alias, name in levels.items() %}
select distinct
    item as listed,
    value as item,
    {{ loop.index }} as depth,
    {{ "%s || %s" % ((name ~ "=") | literal, label(alias, types[alias])) if labelled else alias }} as category
from taxonomy
where item is not null and {{ alias }} is not null
{{ "union all" if not loop.last else "" }}
{% endfor %}
