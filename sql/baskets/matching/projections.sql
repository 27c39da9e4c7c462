{% from "joins.sql" import looked_up %}
{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import tally %}
{% from "macros/masks.sql" import bit_in, mask_of_list %}
{% set carried = also(baskets.amounts + ["value"] * (value == "baskets")) %}
-- For each root, the baskets that hold it, cut down to the items that it is wanted with. So cut, most
-- baskets are equal and are taken together.
{% if value == "items" %}
-- Each has a row for the value of each of those items, under its bit, and one for the root's, under 0.
{% endif %}
-- One row: (segment, root, mask{{ ", bit" if value == "items" else "" }}, count{{ also(baskets.mass.extra) }}{{ ", value" if value else "" }}).
with roots as (
    select segment, root, bit_or(mask) as mask from {{ rooted }} group by segment, root
),

masked as (
    select
        segment, items{{ carried }},
{% if value == "items" %}
        amounts,
        array_append({{ db.transform(db.filter("items", "code", "code <= %d" % mask.last), "code", db.bit("code - 1")) }}, {{ db.word(0) }}) as bits,
        array_append({{ db.filter_by("amounts", "items", "<= %d" % mask.last) }}, null) as bit_amounts,
{% endif %}
        {{ mask_of_list(mask, "items") }} as mask
    from {{ baskets }}
),

cut as (
    select roots.segment, roots.root, entries.mask & roots.mask as mask{{ carried }}{{ ", amount, bits, bit_amounts" if value == "items" else "" }}
    from (select *, {{ db.explode_together({"root": "items", "amount": "amounts"}) | nest(2) if value == "items" else db.explode("items") ~ " as root" }} from masked) as entries
    join ({{ looked_up("segment, root, mask", "roots") }}) as roots
        on roots.root = entries.root{{ " and roots.segment = entries.segment" if baskets.segmented else "" }}
)

{% if value == "items" %}
select segment, root, mask, bit, count(*) as count, sum(coalesce(bit_amount, amount)) as value
from (select segment, root, mask, amount, {{ db.explode_together({"bit": "bits", "bit_amount": "bit_amounts"}) | nest }} from cut) as lines
where (bit & mask) = bit
group by segment, root, mask, bit
{% else %}
select segment, root, mask, {{ tally(baskets) }}{{ ", sum(value) as value" if value else "" }}
from cut
group by segment, root, mask
{% endif %}
