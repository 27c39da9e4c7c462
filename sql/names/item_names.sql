-- Each item's commonest name; of equally common ones, the first in order.
-- One row: (item, name).
select item, name
from (
    select matches.value as item, name, row_number() over (partition by matches.value order by uses desc, name asc) as place
    from {{ matches }} as matches
    join {{ spellings }} as spellings on spellings.item = matches.known
) as ranked
where place = 1
