{% from "macros/itemsets.sql" import is_frequent %}
-- The itemsets that grow further{{ ": generators, which are rarer than each of their subsets" if generators else "" }}.
select frequent.*
from {{ frequent }} as frequent
join {{ thresholds }} as thresholds on thresholds.segment = frequent.segment
where {{ is_frequent("frequent", weighted) }}{{ " and frequent.count < frequent.bound" if generators else "" }}
