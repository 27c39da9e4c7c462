select segment, {{ db.explode(db.list("antecedent, consequent")) }} as codes
from {{ candidates | nest(0) }} as candidates
