-- The itemsets that these rules are made of.
select side, segment, items, codes
from {{ sides }} as sides
semi join (
    select antecedent as side from {{ rules }}
    union select consequent from {{ rules }}
    union select whole from {{ rules }}
) as used using (side)
