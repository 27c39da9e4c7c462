-- A set is not known to be a kit unless the counts of all its parts are.
select sets.segment, sets.codes, sets.count, expected, strength, adjusted_p, is_kit and has_all_parts as is_kit
from {{ sets }} as sets
join {{ promising }} as promising on promising.segment = sets.segment and promising.codes = sets.codes
