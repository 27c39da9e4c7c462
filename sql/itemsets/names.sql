-- All the items that can be frequent as one list, and where each segment's items start in it.
-- One row in all: (names, offsets).
select *
from (
    select {{ db.ordered_list("dictionary.value", "dictionary.segment, dictionary.code") }} as names
    from {{ dictionary }} as dictionary
    join {{ segments }} as segments on segments.segment = dictionary.segment and dictionary.code <= segments.last_code
) as names
cross join (
    select {{ db.ordered_list("start", "segment") }} as offsets
    from (select segment, cast(sum(last_code) over (order by segment) - last_code as int) as start from {{ segments }}) as starts
) as offsets
