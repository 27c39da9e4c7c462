{% from "sources/weight.sql" import rows_in_group %}
-- Equal rows become one, whose weight is their number.
-- One row: (weight, a1, a2, ...).
select {{ rows_in_group(carried) }} as weight, {{ columns | join(", ") }}
from {{ tuples }}
group by {{ columns | join(", ") }}
