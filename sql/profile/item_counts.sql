{% from "inputs/macros.sql" import also %}
-- The number of baskets that hold each item.
-- One row: (item{{ also(by) }}, count).
select item{{ also(by) }}, count(*) as count
from {{ holdings }}
where item is not null
group by all
