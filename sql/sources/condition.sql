select *
from {{ relation }}
{% if where %}
where (
    {{ where | verbatim }}
)
{% endif %}
