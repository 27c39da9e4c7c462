{% from "inputs/macros.sql" import same_segment %}
-- The rules, each with a number and the number of its segment.
select {{ db.unique_id() }} as rule, segments.segment, rules.*
from {{ rules }} as rules
join {{ segments }} as segments on true{{ same_segment(by, "rules", "segments") }}
