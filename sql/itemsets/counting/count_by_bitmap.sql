{% from "itemsets/bitmaps.sql" import shared_bits %}
{% from "macros/common.sql" import also %}
{% set number = "bits * copies" if baskets.merged else "bits" %}
-- The baskets of a candidate are the bits that its parent and its sibling share.
select id, cast(sum({{ number }}) as bigint) as count{% for column in baskets.mass.extra %}, sum({{ number }} * {{ column }}) as {{ column }}{% endfor %}

from (
    select
        candidates.id{{ also(baskets.amounts, "a") }},
        {{ shared_bits("a", "b", words) | nest(2) }} as bits
    from {{ candidates | nest }} as candidates
    join {{ bitmaps }} as a on a.itemset = candidates.parent
    join {{ bitmaps }} as b on b.itemset = candidates.sibling and b.block = a.block
) as blocks
group by id
