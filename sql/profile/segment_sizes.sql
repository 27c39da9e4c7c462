{% from "inputs/macros.sql" import also %}
-- The number of baskets in each segment, and its place from the largest down.
-- One row: (place, baskets{{ also(by) }}).
select row_number() over (order by baskets desc{{ also(by) }}) as place, baskets{{ also(by) }}
from (select count(*) as baskets{{ also(by) }} from {{ baskets }}{{ " group by all" if by else "" }}) as sizes
where baskets > 0
