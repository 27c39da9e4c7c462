{% set is_number = "coalesce(abs(try_cast(%s as double)) < cast('inf' as double), false)" % field %}
-- A value that is not a finite number, and how many values are.
select min({{ field }}) filter (where not {{ is_number }}), count(*) filter (where {{ is_number }})
from {{ rows }}
