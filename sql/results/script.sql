-- Written by sqlmine. Each step stores one SELECT; the last SELECT is the result.
{% for line in header %}
-- {{ line | comment }}
{% endfor %}
{% for step in steps %}


-- ==== {{ step.name | replace("_", " ") | capitalize }}{{ ", level %d" % step.level if step.level is not none else "" }} ====
{% include "script_step.sql" %}
{% endfor %}


-- ==== Result ====
{{ final_select }};
