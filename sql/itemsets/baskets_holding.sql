{% from "macros/common.sql" import same_keys %}
{% set keys = entries.keys | list + entries.by | list %}
-- The baskets that hold all the given items.
with entries as (
    {{ entries | nest }}
),

matching as (
    select {{ keys | join(", ") }}
    from entries
    join {{ items }} as named on named.known = entries.item
{% for alias, values in segment.items() %}
    {{ "where" if loop.first else "and" }} {{ alias }} {{ "is null" if values is none else "in (select known from %s)" % values }}
{% endfor %}
    group by all
    having count(distinct named.value) = {{ count }}
)

select entries.{{ keys | join(", entries.") }}, array_sort(array_distinct(array_agg(item))) as items
from entries
semi join matching on {{ same_keys(keys, "matching", "entries") }}
group by all
