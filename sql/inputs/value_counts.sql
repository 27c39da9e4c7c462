-- How often each value of each column occurs. NULL is no value.
-- One row: (position, value, frequency).
{% for key in keys %}
select {{ loop.index }} as position, cast({{ key }} as string) as value, count(*) as frequency
from {{ rows }} where {{ key }} is not null group by {{ key }}
{% if not loop.last %}
union all
{% endif %}
{% endfor %}
