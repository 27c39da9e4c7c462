-- A saved result, read back.
select
{% for name, type in columns.items() %}
    {{ "cast(%s as %s) as %s" % (name, type, name) if type else name }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ rows | nest(0) }} as saved
