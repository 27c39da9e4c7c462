{% from "itemsets/bitmaps.sql" import bit_of, slots_as_words %}
{% from "macros/common.sql" import also %}
{% set amounts = also(baskets.amounts) %}
-- Vertical form: a bit for each basket that holds the itemset, {{ 64 * words }} baskets to a block.
-- Blocks without a set bit are not stored.
-- One row: (itemset, block{{ amounts }}, {{ words }} word{{ "s" if words > 1 else "" }}).
with
{% if baskets.merged %}
-- A basket with 5 copies takes a bit in a block that counts 4-fold and one in a block that counts once.
baskets as (
    select segment, items, cast({{ db.bit("power") }} as bigint) as copies{{ also(baskets.mass.extra) }}
    from (select *, {{ db.explode(db.sequence(0, "cast(log2(copies) + 0.1 as int)")) }} as power from {{ baskets }}) as powers
    where ({{ db.word("copies") }} & {{ db.bit("power") }}) <> 0 and {{ db.length("items") }} > 1
),
{% else %}
baskets as (
    select segment, items{{ amounts }} from {{ baskets }} where {{ db.length("items") }} > 1
),
{% endif %}

{% if in_classes %}
{% include "place_baskets.sql" %}

{% else %}
placed as (
    select segment, items, {{ db.unique_id() }} as position from baskets
),
{% endif %}

bits as (
    select
        segment, items{{ amounts }},
        {{ bit_of(words, "first_block" if in_classes else none) | nest(2) }}
    from placed
),

words as (
    select segment, item, block, slot{{ amounts }}, bit_or(bit) as word
    from (select *, {{ db.explode("items") }} as item from bits) as entries
    group by all
)

select
    itemsets.id as itemset, block{{ also(baskets.amounts, "words") }},
    {{ slots_as_words(words) | nest }}
from words
join {{ itemsets }} as itemsets on itemsets.parent = words.segment and itemsets.item = words.item
group by all
