{% set keys = entries.keys | list + entries.by | list %}
-- The baskets that hold all the given items.
with entries as (
    {{ entries | nest }}
),

holders as (
    select {{ keys | join(", ") }}
    from entries
    join {{ items }} as named on named.known = entries.item
    where true{% for alias, values in segment.items() %} and {{ alias ~ (" is null" if values is none else " in (select known from %s)" % values) }}{% endfor %}

    group by all
    having count(distinct named.value) = {{ count }}
)

select entries.{{ keys | join(", entries.") }}, array_sort(array_distinct(array_agg(item))) as items
from entries
semi join holders on {% for key in keys %}holders.{{ key }} is not distinct from entries.{{ key }}{{ " and " if not loop.last else "" }}{% endfor %}

group by all
