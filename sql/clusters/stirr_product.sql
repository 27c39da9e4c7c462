-- A row's values, and for each the product of the others' weights.
select
{% for basin in basins %}
    {{ db.list(basin.companions | map("join", " * ") | join(", ")) }} as {{ lists[basin.name] }},
{% endfor %}
    {{ db.list(columns | join(", ")) }} as {{ lists.value }}
from weighed
