{% from "inputs/macros.sql" import is_one_of %}
-- The baskets that hold all the given items.
select
    {{ (entries.keys | list + entries.by | list) | join(", ") }},
    array_sort(array_agg(distinct item)) as items
from (
    {{ entries | nest }}
) as entries
where item is not null{% for alias, value in segment.items() %} and {{ is_one_of(alias, value) if value else alias ~ " is null" }}{% endfor %}

group by all
having count(distinct item) filter (where {{ is_one_of("item", items) }}) = {{ items.texts | length }}
