{% from "macros/common.sql" import also %}
-- The segments that the rules are in.
{% if by %}
select cast(row_number() over (order by {{ by | join(", ") }}) as int) as segment{{ also(by) }}
from {{ rules | nest(0) }} as rules
group by {{ by | join(", ") }}
{% else %}
select 1 as segment
{% endif %}
