{% from "macros/common.sql" import also %}
{% if by %}
select cast(row_number() over (order by {{ by | join(", ") }}) as int) as segment{{ also(by) }}, {{ threshold.count }} as min_count
from {{ item_rows }}
group by {{ by | join(", ") }}
{% else %}
select 1 as segment, {{ threshold.count }} as min_count
{% endif %}
