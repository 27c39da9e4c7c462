{% if step.table in checks %}
drop table if exists temp.main.{{ step.table }};
{% endif %}
{% if step.grid %}
set session perfect_ht_threshold = {{ step.grid }};
{% endif %}
{% for select in step.selects %}
{% with name = step.table, part = loop.index0, temporary = true %}{% include "store.sql" %}{% endwith %};
{% endfor %}
{% if step.grid %}
reset session perfect_ht_threshold;
{% endif %}
