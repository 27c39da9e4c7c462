{% set rest = range(1, level - 1) %}
-- Prune: a candidate stays only if every subset one item shorter is frequent. Its parent and
-- sibling are; each of the rest is one of the parent's other subsets, with the new item.
{% if related %}
-- No item is paired with its own category.
{% endif %}
-- One row: (id, parent, sibling, item, others, bound, is_implied).
select
    {{ db.unique_id() }} as id,
    joined.parent,
    joined.sibling,
    joined.item,
{% set ids %}joined.sibling{% for at in rest %}, subset_{{ at }}.id{% endfor %}{% endset %}
    {{ db.list(ids) }} as others,
{% if rest %}
    least(joined.bound{% for at in rest %}, subset_{{ at }}.count{% endfor %}) as bound,
{% else %}
    joined.bound,
{% endif %}
    joined.is_implied{% for at in rest %} or subset_{{ at }}.count = subset_{{ at }}.bound{% endfor %} as is_implied
from {{ joined }} as joined
{% for at in rest %}
join {{ frequent }} as subset_{{ at }} on subset_{{ at }}.parent = {{ db.element("joined.others", at) }} and subset_{{ at }}.item = joined.item
{% endfor %}
{% if related %}
anti join {{ related }} as related on related.parent = joined.parent and related.sibling = joined.sibling
{% endif %}
