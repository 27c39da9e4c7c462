{% from "inputs/macros.sql" import is_one_of %}
{% set keys = entries.keys | list + entries.by | list %}
-- The baskets that hold all the given items.
with entries as (
    {{ entries | nest }}
),

holders as (
    select {{ keys | join(", ") }}
    from entries
    where {{ is_one_of("item", items) }}{% for alias, value in segment.items() %} and {{ is_one_of(alias, value) if value else alias ~ " is null" }}{% endfor %}

    group by all
    having count(distinct item) = {{ items.texts | length }}
)

select entries.{{ keys | join(", entries.") }}, array_sort(array_distinct(array_agg(item))) as items
from entries
semi join holders on {% for key in keys %}holders.{{ key }} is not distinct from entries.{{ key }}{{ " and " if not loop.last else "" }}{% endfor %}

group by all
