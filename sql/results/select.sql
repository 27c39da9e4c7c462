select
{% for name, expression in columns.items() %}
    {{ expression }} as {{ name | identifier }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ table }} as result
{% if order %}
order by {% for key in order %}result.{{ key }} nulls last{{ ", " if not loop.last else "" }}{% endfor %}

{% endif %}
{% if limit %}
limit {{ limit }}
{% endif %}
