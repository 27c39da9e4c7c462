-- The sets {{ "each of whose items has" if by_item else "that have" }} enough customers.
select sets.*
from {{ sets }} as sets
{% if by_item %}
{% for at in (1, 2) %}
semi join {{ enough }} as enough_{{ at }} on enough_{{ at }}.segment = sets.segment and {{ db.element("enough_%d.codes" % at, 1) }} = {{ db.element("sets.codes", at) }}
{% endfor %}
{% else %}
semi join {{ enough }} as enough on enough.segment = sets.segment and enough.codes = sets.codes
{% endif %}
