{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import tally %}
-- Equal baskets take one position in the bitmaps. Similar ones lie side by side, so that an
-- itemset's baskets fill few blocks.
-- One row: (position, segment, items, count{{ also(baskets.mass.extra) }}{{ ", value" if value == "baskets" else "" }}).
select {{ db.unique_id() }} as position, *
from (
    select segment, array_sort(items) as items, {{ tally(baskets) }}{{ ", sum(value) as value" if value == "baskets" else "" }}
    from {{ baskets }}
    where {{ db.length("items") }} > 0
    group by segment, array_sort(items)
    {{ db.keep_together("1, 2") }}
) as baskets
