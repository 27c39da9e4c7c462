{% from "itemsets/macros.sql" import tally %}
select node as id, {{ tally(baskets) }}
from (
    {{ matches | nest }}
) as matches
group by node
