{% set basket = (entries.keys | list + entries.by | list + amounts) | join(", ") %}
select {{ basket }}{% for name in entries.amounts if name not in amounts %}, null as {{ name }}{% endfor %}, item
from (
    select {{ basket }}, {{ db.explode(items) | nest }} as item
    from {{ baskets }}
) as cells
where item is not null
