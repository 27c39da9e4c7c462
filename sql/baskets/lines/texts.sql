select line as items
from {{ lines | nest(0) }} as lines
