{% from "macros/itemsets.sql" import tally %}
select node as id, {{ tally(baskets) }}
from (
    {{ matches | nest }}
) as matches
group by node
