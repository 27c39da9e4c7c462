-- How often each value of each column occurs. NULL is no value.
-- One row: (position, value, frequency).
{% for key in keys %}
select {{ loop.index }} as position, {{ key if key.startswith("cast(") else "cast(%s as string)" % key }} as value, count(*) as frequency
from {{ rows }} where {{ key }} is not null group by {{ key }}
{% if not loop.last %}
union all
{% endif %}
{% endfor %}
