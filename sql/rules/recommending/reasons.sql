-- The antecedents of all the rules behind each chosen item, the strongest first.
-- One row: (cart, code, antecedents).
select best.cart, best.code, {{ db.ordered_list("offers.antecedent", "offers.offer") }} as antecedents
from {{ wanted }} as best
join {{ offers }} as offers on offers.node = best.node and offers.code = best.code
group by best.cart, best.code
