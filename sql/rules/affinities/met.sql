select pairs.segment, pairs.codes, counts.count, pairs.expected
from {{ pairs }} as pairs
join {{ counts }} as counts on counts.segment = pairs.segment and counts.codes = pairs.codes
