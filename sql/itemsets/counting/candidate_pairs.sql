{% from "macros/common.sql" import also %}
-- Any two frequent items make a candidate{{ ", but for an item and its own category" if related else "" }}.
-- With an item that is in every basket, its count is implied: it is that of the other item.
-- One row: (id, parent, sibling, item, others, bound{{ also(mass.extra) }}, is_implied).
select
    {{ db.unique_id() }} as id,
    a.id as parent,
    b.id as sibling,
    b.item,
    {{ db.list("b.id") }} as others,
    least(a.count, b.count) as bound,
{% for column in mass.extra %}
    least(a.{{ column }}, b.{{ column }}) as {{ column }},
{% endfor %}
    a.count = a.bound or b.count = b.bound as is_implied
from {{ items }} as a
join {{ items }} as b on a.segment = b.segment and a.item > b.item
{% if related %}
anti join {{ related }} as related on related.parent = a.id and related.sibling = b.id
{% endif %}
