{% from "macros/common.sql" import also %}
{% set by, least = entries.by, "%d as min_count" % threshold.count ~ ", 0 as min_weight" * (entries.mass.extra | length) %}
{% if by %}
select cast(row_number() over (order by {{ by | join(", ") }}) as int) as segment{{ also(by) }}, {{ least }}
from {{ item_rows }}
group by {{ by | join(", ") }}
{% else %}
select 1 as segment, {{ least }}
{% endif %}
