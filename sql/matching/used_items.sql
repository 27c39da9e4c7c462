-- The dictionary of the items in a prefix tree.
select dictionary.*
from {{ dictionary }} as dictionary
semi join {{ tree }} as tree on tree.segment = dictionary.segment and tree.item = dictionary.code
