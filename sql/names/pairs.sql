select {{ db.explode_together({"item": items, "name": names}) | nest }}
from {{ rows }}
