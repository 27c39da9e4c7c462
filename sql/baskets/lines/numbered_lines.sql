-- Every line is a basket.
-- One row: (basket, line).
select {{ db.unique_id() }} as basket, line
from {{ lines | nest(0) }} as lines
