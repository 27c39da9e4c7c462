{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import tally %}
-- The baskets of each item.
select segment, item, {{ tally(baskets) }}
from (select segment, {{ db.explode("items") }} as item{{ also(baskets.amounts) }} from {{ baskets }}) as entries
group by segment, item
