{% from "macros/common.sql" import also %}
-- The recommendations, under the carts' own keys.
select best.rank, offers.item, offers.score, offers.antecedent{{ also(entries.keys, "carts") }}{{ also(entries.by, "segments") }}
from {{ best }} as best
join {{ offers }} as offers on offers.offer = best.offer
join {{ kinds }} as kinds on kinds.cart = best.cart
join {{ carts }} as carts on carts.segment = kinds.segment and array_sort(carts.items) = kinds.items
{% if entries.by %}
join {{ segments }} as segments on segments.segment = carts.segment
{% endif %}
