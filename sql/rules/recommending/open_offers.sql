{% from "joins.sql" import looked_up %}
{% from "macros/common.sql" import also %}
-- The offers of the rules that each cart meets, for items that it lacks.
{% for depth in matches %}
select matches.cart, offers.code, offers.offer{{ also(kept, "offers") }}
from {{ depth | nest(0) }} as matches
join ({{ looked_up("node, code, offer" ~ also(kept), offers) }}) as offers on offers.node = matches.node
where not array_contains(matches.items, offers.code){{ " and matches.cart %% %d = %d" % (parts, part) if parts > 1 else "" }}
{{ "union all" if not loop.last else "" }}
{% endfor %}
