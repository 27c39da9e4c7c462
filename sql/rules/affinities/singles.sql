select segment, {{ db.list("item") }} as codes
from (select segment, {{ db.explode("codes") }} as item from {{ sets }}) as members
