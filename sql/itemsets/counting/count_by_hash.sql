{% from "macros/itemsets.sql" import tally %}
select node as id, {{ tally(baskets) }}
from {{ matches | nest(0) }} as matches
group by node
