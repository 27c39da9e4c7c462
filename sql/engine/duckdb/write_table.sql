{# The casts take off the collation of text, which DuckLake and other catalogs refuse. #}
create {{ "or replace " if replace else "" }}table {{ parts | map("identifier") | join(".") }} as
select
{% for name, type in types.items() %}
    {{ "cast_to_type(%s, null::%s)" % (name | identifier, type | verbatim) if "VARCHAR" in type else name | identifier }} as {{ name | identifier }}{{ "," if not loop.last else "" }}
{% endfor %}
from (
{{ select }}
)
