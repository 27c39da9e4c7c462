select segment, together, left_total, right_total, rules, p_value
from {{ tables }} as tables
join {{ p_values }} as p_values using (together, left_total, right_total, total)
