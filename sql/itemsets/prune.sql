{% from "macros/common.sql" import also %}
{% set rest = range(1, level - 1) %}
{% macro of_rest(column) %}{% for at in rest %}, subset_{{ at }}.{{ column }}{% endfor %}{% endmacro %}
-- A candidate stays only if every subset one item shorter is frequent. Its parent and sibling
-- are; each of the rest is one of the parent's other subsets, with the new item.
-- One row: (id, parent, sibling, item, others, bound{{ also(mass.extra) }}, is_implied).
select
    {{ db.unique_id() }} as id,
    joined.parent,
    joined.sibling,
    joined.item,
    {{ db.list("joined.sibling" ~ of_rest("id")) }} as others,
    least(joined.bound{{ of_rest("count") }}) as bound,
{% for column in mass.extra %}
    least(joined.{{ column }}{{ of_rest(column) }}) as {{ column }},
{% endfor %}
    joined.is_implied{% for at in rest %} or subset_{{ at }}.count = subset_{{ at }}.bound{% endfor %} as is_implied
from {{ joined }} as joined
{% for at in rest %}
join {{ frequent }} as subset_{{ at }}
    on subset_{{ at }}.parent = {{ db.element("joined.others", at) }}
    and subset_{{ at }}.item = joined.item
{% endfor %}
