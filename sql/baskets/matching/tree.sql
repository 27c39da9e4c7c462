-- The prefixes as a tree. The parent of a node at depth 1 is its segment.
-- One row: (id, segment, codes, depth, is_wanted, parent, item).
select node.*, coalesce(above.id, node.segment) as parent, {{ db.element("node.codes", "node.depth") }} as item
from {{ prefixes }} as node
left join {{ prefixes }} as above on above.segment = node.segment and above.codes = {{ db.prefix("node.codes", "node.depth - 1") }}
