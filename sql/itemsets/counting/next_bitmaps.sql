{% from "itemsets/bitmaps.sql" import has_bits %}
{% from "macros/common.sql" import also %}
-- An itemset's bitmap is the AND of its parent's and its sibling's, so bitmaps shrink as itemsets grow.
-- Only those that the next level needs are made.
-- One row: (itemset, block{{ also(baskets.amounts) }}, words).
with needed as (
    select id, parent, sibling
    from {{ itemsets }}
    where id in (select {{ db.explode(db.list("parent, sibling")) }} from {{ children | nest }} as children)
),

blocks as (
    select
        needed.id as itemset, a.block{{ also(baskets.amounts, "a") }}{% for at in range(words) %},
        a.word_{{ at }} & b.word_{{ at }} as word_{{ at }}{% endfor %}

    from needed
    join {{ bitmaps }} as a on a.itemset = needed.parent
    join {{ bitmaps }} as b on b.itemset = needed.sibling and b.block = a.block
)

select * from blocks where {{ has_bits(words) }}
