-- The rows that count at least once.
select {{ columns | join(", ") }}, cast(cast(weight as double) as bigint) as weight
from {{ rows }}
where cast(weight as double) > 0
