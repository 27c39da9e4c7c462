-- The frequent pairs that longer itemsets are built on. The rarer item is the root, the other its
-- partner; each item that is a partner gets a bit.
-- One row: (id, segment, parent, root, partner, item), where item is the number of the bit.
select
    id,
    segment,
    parent,
    {{ db.element("codes", 1) }} as root,
    item as partner,
    dense_rank() over (partition by segment order by pairs.item) as item
from {{ pairs }} as pairs
where id in (select parent from {{ triples }} union all select sibling from {{ triples }})
