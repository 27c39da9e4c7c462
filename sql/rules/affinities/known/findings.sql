select found.segment, found.codes, found.strength, sets.id
from {{ found }} as found
join {{ sets }} as sets on sets.segment = found.segment and sets.codes = found.codes
