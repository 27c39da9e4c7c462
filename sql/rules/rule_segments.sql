-- The segments that have rules.
{% if by %}
select cast(row_number() over (order by {{ by | join(", ") }}) as int) as segment, *
from (select distinct {{ by | join(", ") }} from {{ rules }}) as segments
{% else %}
select 1 as segment
{% endif %}
