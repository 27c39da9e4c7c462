select basket, item
from (select basket, {{ db.explode(db.split("line", "chr(10)")) }} as item from {{ lines }}) as fields
where item <> ''
