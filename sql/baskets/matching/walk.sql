{% from "joins.sql" import looked_up %}
{% from "macros/common.sql" import also %}
{#
  The baskets that hold each leaf of a prefix tree. `levels` are tables of (id, parent, item), the
  last being the leaves; a root's parent is a segment. One row: (node, items, carried...).
  With `valued`, baskets have a list of `amounts` beside `items`, and `value` sums those on the path.
#}
{% set kept = also(carried) ~ (", amounts" if valued else "") %}
-- A hash tree: each basket walks down the prefixes that it holds, by one hash join an item.
with
{% for nodes in levels | reverse if not is_small %}
nodes_{{ loop.revindex }} as (
    select id, parent, item from {{ nodes | nest }} as nodes{{ " where id in (select parent from nodes_%d)" % (loop.revindex + 1) if not loop.first else "" }}
),

{% endfor %}
depth_0 as (
    select segment as node, items{{ kept }}{{ ", 0 as value" if valued else "" }} from {{ baskets | nest }} as baskets where {{ db.length("items") }} >= {{ levels | length }}
){% for nodes in levels %},

depth_{{ loop.index }} as (
    select nodes.id as node, steps.item as last, items{{ kept }}{% if valued %}, value + {{ db.element("amounts", "array_position(items, steps.item)") }} as value{% endif %}

    from (select *, {{ db.explode("items") }} as item from depth_{{ loop.index0 }}) as steps
    join ({{ looked_up("id, parent, item", nodes | nest if is_small else "nodes_%d" % loop.index) }}) as nodes
        on nodes.parent = steps.node and nodes.item = steps.item
{% if not loop.first %}
    where steps.item < steps.last
{% endif %}
){% endfor %}


select node, items{{ also(carried) }}{{ ", value" if valued else "" }} from depth_{{ levels | length }}
