-- The antecedents of all the rules behind each chosen item, the strongest first.
-- One row: (cart, code, antecedents).
select open_offers.cart, open_offers.code, {{ db.ordered_list("offers.antecedent", "offers.offer") }} as antecedents
from {{ open_offers | nest(0) }} as open_offers
join {{ best }} as best on best.cart = open_offers.cart and best.code = open_offers.code
join {{ offers }} as offers on offers.offer = open_offers.offer
group by open_offers.cart, open_offers.code
