{# What the next attribute is added to. Any earlier attribute may also start a region by itself. #}
{% if regions %}
select members from {{ regions }}
{% endif %}
{% if regions and starters %}
union all
{% endif %}
{% if starters %}
select array_sort(array_agg(value)) as members
from {{ twins }}
where value = leader and attribute in ({{ starters | join(", ") }})
group by attribute
{% endif %}
