{% from "macros/masks.sql" import mask_of_list %}
-- The itemsets whose items, but for the rarest, are among the {{ mask.last }} commonest. The rarest is
-- the root, and the others are the bits of a mask.
-- One row: (id, segment, codes, root, mask).
select id, segment, codes, root, {{ mask_of_list(mask, "others") }} as mask
from (
    select id, segment, codes, {{ db.element("codes", 1) }} as root, {{ db.filter("codes", "code", "code < " ~ db.element("codes", 1)) }} as others
    from {{ wanted }}
) as itemsets
where {{ db.length(db.filter("others", "code", "code > %d" % mask.last)) }} = 0
