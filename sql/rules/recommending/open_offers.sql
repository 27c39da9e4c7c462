{% from "joins.sql" import looked_up %}
{% from "macros/common.sql" import also %}
{% set first = "%s where place <= %d + (select max(%s) from %s)" % (offers, top, db.length("items"), carts) %}
-- The offers of the rules that each cart meets, for items that it lacks. Only an antecedent's
-- first offers are taken: enough to fill the list, even if the cart has some of them.
{% for depth in matches %}
select matches.cart, offers.code, offers.offer{{ also(kept, "offers") }}
from {{ depth | nest(0) }} as matches
join ({{ looked_up("node, code, offer, place" ~ also(kept), first) }}) as offers on offers.node = matches.node
where offers.place <= {{ top }} + {{ db.length("matches.items") }} and not array_contains(matches.items, offers.code)
{{ "union all" if not loop.last else "" }}
{% endfor %}
