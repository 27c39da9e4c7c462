-- The rows that have one of the named items.
select result.*
from {{ table }} as result
{% for kind in kinds %}
cross join (select array_agg(known) as named from {{ kind.known }}) as named_{{ loop.index }}
{% endfor %}
{% for kind in kinds %}
{% set named, first = "named_%d.named" % loop.index, loop.first %}
{% for column, is_list in kind.columns.items() %}
{{ "where" if first and loop.first else "    or" }} {{ db.length("array_intersect(%s, %s)" % (column if is_list else db.list(column), named)) }} > 0
{% endfor %}
{% endfor %}
