{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import is_frequent %}
-- Of the pairs that were counted already, those that reach the threshold.
-- One row: (segment, a, b, count{{ also(mass.extra) }}).
select counted.segment, counted.a, counted.b, counted.count{{ also(mass.extra, "counted") }}
from {{ counted | nest(0) }} as counted
join {{ thresholds }} as thresholds on thresholds.segment = counted.segment
where {{ is_frequent("counted", mass) }}
