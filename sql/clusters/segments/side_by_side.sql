-- The counts of {{ what }}, side by side.
-- One row: (value, attribute, share, n1, n2, ...).
select
    value, attribute, share,
{% for class in classes %}
    max(n) filter (where class = {{ class }}) as n{{ loop.index }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ hierarchy }}
group by value, attribute, share
