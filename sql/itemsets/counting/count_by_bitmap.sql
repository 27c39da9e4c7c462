{% from "itemsets/bitmaps.sql" import shared_bits %}
{% from "macros/common.sql" import also %}
{% set baskets = "bits * copies" if "copies" in amounts else "bits" %}
-- The baskets of a candidate are the bits that its parent and its sibling share.
select id, cast(sum({{ baskets }}) as bigint) as count{{ ", sum(%s * weight) as weight" % baskets if "weight" in amounts else "" }}
from (
    select
        candidates.id{{ also(amounts, "a") }},
        {{ shared_bits("a", "b", words) | nest(2) }} as bits
    from {{ candidates }} as candidates
    join {{ bitmaps }} as a on a.itemset = candidates.parent
    join {{ bitmaps }} as b on b.itemset = candidates.sibling and b.block = a.block
) as blocks
group by id
