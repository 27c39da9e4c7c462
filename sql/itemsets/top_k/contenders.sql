{% from "macros/itemsets.sql" import is_frequent %}
-- The itemsets that reach the raised threshold, and so grow further.
select frequent.*
from {{ frequent }} as frequent
join {{ thresholds }} as thresholds on thresholds.segment = frequent.segment
where {{ is_frequent("frequent", mass) }}
