select
    count as together,
    least(antecedent_count, consequent_count) as left_total,
    greatest(antecedent_count, consequent_count) as right_total,
    baskets as total
from (
    {{ rules | nest }}
) as rules
