{% from "itemsets/bitmaps.sql" import bit_of, slots_as_words %}
-- For each item, a bit for each position whose basket holds it.
-- One row: (segment, item, block, {{ words }} word{{ "s" if words > 1 else "" }}).
with bits as (
    select
        segment, items,
        {{ bit_of(words) | nest(2) }}
    from {{ positions }}
),

words as (
    select segment, item, block, slot, bit_or(bit) as word
    from (select *, {{ db.explode("items") }} as item from bits) as entries
    group by all
)

select
    segment, item, block,
    {{ slots_as_words(words) | nest }}
from words
group by all
