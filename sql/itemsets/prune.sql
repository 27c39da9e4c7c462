{% if level == 2 %}
-- Prune: both subsets of a pair are frequent already{{ ", but no item is paired with its own category" if related else "" }}.
-- One row: (id, parent, sibling, item, others, bound).
select {{ db.unique_id() }} as id, joined.parent, joined.sibling, joined.item, {{ db.list("joined.sibling") }} as others, joined.bound
from {{ joined }} as joined
{% if related %}
anti join {{ related }} as related on related.parent = joined.parent and related.sibling = joined.sibling
{% endif %}
{% else %}
-- Prune: a candidate stays only if every subset one item shorter is frequent. Its parent and
-- sibling are; each of the rest is one of the parent's other subsets, with the new item.
-- One row: (id, parent, sibling, item, others, bound).
with needed as (
    select parent, sibling, item, bound, {{ db.explode("others") }} as other from {{ joined }}
)

select
    {{ db.unique_id() }} as id,
    needed.parent,
    needed.sibling,
    needed.item,
    array_append(array_agg(subset.id), needed.sibling) as others,
    least(needed.bound, min(subset.count)) as bound
from needed
join {{ frequent }} as subset on subset.parent = needed.other and subset.item = needed.item
group by needed.parent, needed.sibling, needed.item, needed.bound
having count(*) = {{ level - 2 }}
{% endif %}
