{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import decode %}
-- The short itemsets, each with its number, and their parts, which the result itself may not list.
-- One row: (items, count, baskets, id{{ also(by) }}).
with sets as (
    select segment, codes, count, id from {{ itemsets }}
    union all
    select segment, codes, count, null from {{ subsets | nest }} as parts where {{ db.length("codes") }} between 2 and {{ longest - 1 }}
),

decoded as (
    select sets.*, {{ decode("sets.codes", "sets.segment") }} as items from sets cross join {{ names }} as names
)

select items, count, baskets, id{{ also(by, "segments") }}
from decoded
join {{ segments }} as segments on segments.segment = decoded.segment
