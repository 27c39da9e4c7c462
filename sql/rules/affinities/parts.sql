select segment, {{ db.filter("codes", "code", "code <> item") }} as codes
from (select segment, codes, {{ db.explode("codes") }} as item from {{ sets | nest(0) }} as sets) as members
