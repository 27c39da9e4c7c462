-- The distinct 2 x 2 tables of the rules. A table and its mirror image have one p-value.
-- One row: (segment, together, left_total, right_total, total, rules).
select
    segment,
    count as together,
    least(antecedent_count, consequent_count) as left_total,
    greatest(antecedent_count, consequent_count) as right_total,
    baskets as total,
    count(*) as rules
from {{ rules | nest(0) }} as passing
group by all
