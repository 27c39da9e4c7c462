-- The values that are strongly connected to any other, commonest first within each attribute.
-- One row: (attribute, name, value, label, leader, place).
select
    domains.attribute, domains.name, domains.value, domains.label, twins.leader,
    row_number() over (partition by domains.attribute order by domains.frequency desc, domains.label) as place
from {{ domains }} as domains
join {{ twins }} as twins on twins.value = domains.value
{% if clusters is not none %}
semi join (
    {%+ filter nest %}{% include "clusters/decoding/known_values.sql" %}{% endfilter %}

) as saved on saved.scope = domains.name and saved.value = domains.label
{% endif %}
where twins.leader in (select value from {{ connections }})
