-- How many rows have each two values. With sums, the weights depend on nothing else in the table.
-- One row: (value, other_value, together).
{% include "clusters/table/pair_counts.sql" %}


select value, cast(other_value as int) as other_value, together
from supports
where value is not null and other_value is not null
