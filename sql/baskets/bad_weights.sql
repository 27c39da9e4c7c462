select concat(
    'The weight is unusable in ', sum(bad_weights), ' of the baskets: it must be 0, or a number ',
    'from 1e-9 to 1e14, and the same on every row of a basket.'
) as problem
from {{ totals }}
having sum(bad_weights) > 0
