-- A code for each item of the rules. Items on many sides are common, and get low codes.
-- One row: (segment, value, code).
select segment, value, cast(row_number() over (partition by segment order by count(*) desc, value) as int) as code
from (select segment, {{ db.explode("items") }} as value from {{ sides }}) as entries
group by segment, value
