select
{% for alias, name in columns.items() %}
{% set column = name | identifier %}
{% set column = "(%s ->> '$')" % column if json.get(name) == "JSON" else db.transform(column, "x", "(x ->> '$')") if name in json else column %}
    {{ db.exact(column) if name in exact else column }} as {{ alias }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ relation }}
{% if where %}
where (
    {{ where | verbatim }}
)
{% endif %}
