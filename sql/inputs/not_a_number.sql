{% set is_number = "coalesce(abs(try_cast(%s as double)) < 1e18, false)" % field %}
-- A value that is not a number of a usable size, and how many values are.
select min({{ field }}) filter (where not {{ is_number }}), count(*) filter (where {{ is_number }})
from {{ rows }}
