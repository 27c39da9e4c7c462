{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import tally %}
-- The baskets of each item in each band.
-- One row: (segment, band, item, count).
select segment, band, item, {{ tally(baskets) }}
from (
    select segment, band, {{ db.explode("items") }} as item{{ also(baskets.amounts) }}
    from {{ banded | nest }} as baskets
) as entries
group by segment, band, item
