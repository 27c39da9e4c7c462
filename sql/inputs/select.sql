select
{% for alias, name in columns.items() %}
    {{ db.exact(name | identifier) if name in exact else name | identifier }} as {{ alias }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ relation }}
{% if where %}
where (
    {{ where | verbatim }}
)
{% endif %}
