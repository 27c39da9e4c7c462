-- The frequent pairs that longer itemsets are built on. The rarer item is the root, and the
-- commoner item gets a bit.
-- One row: (id, segment, parent, root, code, item): the commoner item's code, and its bit's number.
select
    id,
    segment,
    parent,
    {{ db.element("codes", 1) }} as root,
    item as code,
    dense_rank() over (partition by segment order by pairs.item) as item
from {{ pairs }} as pairs
where id in (select {{ db.explode(db.list("parent, sibling")) }} from {{ triples | nest(0) }} as triples)
