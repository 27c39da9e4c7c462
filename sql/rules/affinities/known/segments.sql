{% from "macros/common.sql" import also %}
-- A number for each segment that has sets.
-- One row: (segment, baskets{{ also(by) }}).
select row_number() over (order by baskets{{ also(by) }}) as segment, baskets{{ also(by) }}
from (select distinct baskets{{ also(by) }} from {{ sets | nest }} as sets) as segments
