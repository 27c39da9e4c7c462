drop table if exists {{ scratch }}{{ step.table }}_rows;
{% for select in step.selects %}
{% with name = step.table, part = loop.index0 %}{% include "store.sql" %}{% endwith %};
{% endfor %}
{% with name = step.table %}{% include "name_step.sql" %}{% endwith %};
