{% from "joins.sql" import looked_up %}
{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import tally %}
{% from "macros/masks.sql" import mask_of_list %}
{% set carried = also(baskets.amounts + ["value"] * (value == "baskets")) %}
{% set segment = "segment" if baskets.segmented else "1 as segment" %}
{% set join_roots %}
join ({{ looked_up("segment, root, mask", "roots") }}) as roots
        on roots.root = entries.root{{ " and roots.segment = entries.segment" if baskets.segmented else "" }}
{%- endset %}
-- For each root, the baskets that hold it, cut down to the items that it is wanted with. So cut, most
-- baskets are equal and are taken together.
{% if value == "items" %}
-- Each has a row with its count and the root's value, under the bit 0, and one with the value of each
-- other item, under that item's bit.
{% endif %}
-- One row: (segment, root, mask, count{{ also(baskets.mass.extra) }}{{ ", value" if value else "" }}{{ ", bit" if value == "items" else "" }}).
with roots as (
    select segment, root, bit_or(mask) as mask from {{ rooted }} group by segment, root
),

masked as {{ db.unstored() }}(
    select segment, items{{ carried }}{{ ", amounts" if value == "items" else "" }}, {{ mask_of_list(mask, "items") }} as mask
    from {{ baskets }}
),

cut as (
    select roots.segment, roots.root, entries.mask & roots.mask as mask{{ carried }}{{ ", value" if value == "items" else "" }}
    from (select *, {{ db.explode_together({"root": "items", "value": "amounts"}) | nest(2) if value == "items" else db.explode("items") ~ " as root" }} from masked) as entries
    {{ join_roots }}
){% if value == "items" %},

in_mask as (
    select segment, items, mask, {{ db.bit("code - 1") }} as bit, value
    from (select *, {{ db.explode_together({"code": "items", "value": "amounts"}) | nest(2) }} from masked) as entries
    where code <= {{ mask.last }}
),

beside_root as (
    select roots.segment, roots.root, entries.mask & roots.mask as mask, bit, value
    from (select *, {{ db.explode("items") }} as root from in_mask) as entries
    {{ join_roots }}
    where (bit & roots.mask) <> 0
){% endif %}


select {{ segment }}, root, mask, {{ tally(baskets) }}{{ ", sum(value) as value" if value else "" }}{{ ", %s as bit" % db.word(0) if value == "items" else "" }}
from cut
group by {{ "segment, " if baskets.segmented else "" }}root, mask
{% if value == "items" %}
union all
select {{ segment }}, root, mask, 0, sum(value), bit
from beside_root
group by {{ "segment, " if baskets.segmented else "" }}root, mask, bit
{% endif %}
