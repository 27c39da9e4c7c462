{% from "baskets/matching/contents.sql" import contents %}
{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import tally %}
{% from "macros/masks.sql" import codes_in %}
-- Equal baskets take one position in the bitmaps. Similar ones lie side by side, so that an
-- itemset's baskets fill few blocks.
-- One row: (position, segment, {{ keys | join(", ") }}, count{{ also(baskets.mass.extra) }}{{ ", value" if value == "baskets" else "" }}, items).
select {{ db.unique_id() }} as position, *, {{ codes_in(masks) if masks else "sorted" }} as items
from (
    select segment{{ also(keys) }}, {{ tally(baskets) }}{{ ", sum(value) as value" if value == "baskets" else "" }}
    from (select *, {{ contents(masks) | nest(2) }} from {{ baskets }} where {{ db.length("items") }} > 0) as baskets
    group by segment{{ also(keys) }}
    {{ db.keep_together("segment" ~ also(keys)) }}
) as baskets
