{% from "inputs/macros.sql" import also %}
-- The number of distinct items in each basket.
-- One row: (length{{ also(entries.keys) }}{{ also(entries.by) }}).
select count(item) as length{{ also(entries.keys) }}{{ also(entries.by) }}
from {{ holdings }}
group by all
