-- Without a correction, each rule counts as the only test.
select segment, together, left_total, right_total, p_value, p_value as adjusted_p, cast(1 as double) as tests
from {{ tables | nest(0) }} as tables
