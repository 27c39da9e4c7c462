-- The ids are stored, because a later scan may split these rows in another way.
select *, monotonically_increasing_id() as rowid
from (
    {{ select | nest }}
) as unnumbered
