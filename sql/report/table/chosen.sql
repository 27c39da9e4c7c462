select result.*, best.turn as sqlmine_turn
from {{ rows }} as result
join {{ best }} as best on best.sqlmine_number = result.sqlmine_number
