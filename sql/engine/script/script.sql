-- Written by sqlmine{{ " for" if calls else "." }}
{% for call in calls %}
--     {{ call | comment }}
{% endfor %}
--
{% for source in sources %}
-- Source: {{ source | comment }}
{% endfor %}
{% for line in header %}
-- {{ line | comment }}
{% endfor %}
--
-- Each statement stores one SELECT, and the last gives the result. The phases are:
{% for phase in outline %}
--     {{ "%-13s" % phase.title }} {{ phase.purpose }}
{% endfor %}
{% for section in sections %}


-- ==== {{ section.phase.title }}{{ ", level %d" % section.level if section.level else "" }} ====
{% for step in section.steps %}

{% include "script_step.sql" %}
{% endfor %}
{% endfor %}

{{ result }};
