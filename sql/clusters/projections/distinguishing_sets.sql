-- Distinguishing sets of {{ "one value" if kappa == 1 else "one value, or of two similar values" }}. Sets with the same common
-- neighbours extend to the same projection, so one of them is enough.
-- One row: (attribute, through, neighbours).
select attribute, through, neighbours
from {{ similarities }}
{% if kappa == 1 %}
where left_value = right_value
{% endif %}
group by attribute, through, neighbours
