-- Each of these items with each antecedent that its cart holds.
-- One row: (cart, code, node).
{% for depth in matches %}
select best.cart, best.code, matches.node
from {{ depth | nest(0) }} as matches
join {{ best }} as best on best.cart = matches.cart
{{ "union all" if not loop.last else "" }}
{% endfor %}
