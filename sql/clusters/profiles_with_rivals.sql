-- The profiles, and with no rows the rival spellings of their values: labelling then knows a rival
-- for a value of its own, and does not take it for the cluster's.
-- One row: (candidate, value, frequency).
select candidate, value, max(frequency) as frequency
from (
    select candidate, value, frequency from {{ profiles }}
    union all
    select profiles.candidate, rivals.rival, 0
    from {{ profiles }} as profiles
    join {{ rivals }} as rivals on rivals.value = profiles.value
) as widened
group by candidate, value
