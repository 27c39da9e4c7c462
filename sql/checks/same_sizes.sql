{% from "checks/changed.sql" import changed %}
-- Which steps to take, and how many, was decided from these numbers of rows.
select {{ changed() }} as problem
from (
{% for table in tables %}
    select count(*) = {{ table.rows }} as is_same from {{ table }}{{ " union all" if not loop.last else "" }}
{% endfor %}
) as sizes
where not is_same
