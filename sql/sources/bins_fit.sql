{% from "sources/bins_amount.sql" import amount, edge_at %}
-- One row: (column, its cuts, those in which an edge falls).
select name, count(*), count(*) filter (where
    false
{% for alias, bins in found.items() %}
{% for edge in bins.edges %}
    or (name = '{{ alias }}' and {{ amount("below", bins.type) }} < {{ edge_at(edge, bins.type) }} and {{ edge_at(edge, bins.type) }} <= {{ amount("above", bins.type) }})
{% endfor %}
{% endfor %}
)
from {{ cuts }}
group by name
