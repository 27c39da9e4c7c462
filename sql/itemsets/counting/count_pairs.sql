{% from "macros/common.sql" import also, join_segment %}
{% from "macros/itemsets.sql" import is_frequent %}
-- Any two frequent items are a candidate, so there is nothing to join or to prune: every pair in
-- every basket goes to its own counter.
-- One row: (segment, a, b, count{{ also(mass.extra) }}).
select thresholds.segment, counted.a, counted.b, counted.count{{ also(mass.extra, "counted") }}
from {{ counted | nest(0) }} as counted
{{ join_segment(thresholds, "thresholds", keys, "counted") }}
where {{ is_frequent("counted", mass) }}
