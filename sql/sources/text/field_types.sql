-- The type that every value of each field fits.
select
{% for field in fields %}
    case
    {% for type, pattern in patterns.items() %}
        when coalesce(bool_and({{ db.matches(field, pattern) }} and try_cast({{ field }} as {{ type }}) is not null)
            filter (where {{ field }} is not null), true) then '{{ type }}'
    {% endfor %}
        else 'string'
    end{{ "," if not loop.last else "" }}
{% endfor %}
from {{ staged }}
