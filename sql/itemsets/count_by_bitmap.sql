{% from "inputs/macros.sql" import also %}
{% set baskets = "bits * copies" if "copies" in amounts else "bits" %}
-- The baskets of a candidate are the bits that its parent and its sibling share.
select id, cast(sum({{ baskets }}) as bigint) as count{{ ", sum(%s * weight) as weight" % baskets if "weight" in amounts else "" }}
from (
    select
        candidates.id{{ also(amounts, "a") }},
{% for at in range(words) %}
        {{ "+ " if not loop.first else "" }}cast(bit_count(a.word_{{ at }} & b.word_{{ at }}) as int){{ " as bits" if loop.last else "" }}
{% endfor %}
    from {{ candidates }} as candidates
    join {{ bitmaps }} as a on a.itemset = candidates.parent
    join {{ bitmaps }} as b on b.itemset = candidates.sibling and b.block = a.block
) as blocks
group by id
