-- All the items that can be frequent as one list, and where each segment's items start in it.
-- One row in all: (names, offsets).
select
    {{ db.ordered_list("dictionary.value", "dictionary.segment, dictionary.code") }} as names,
    (
        select {{ db.ordered_list("start", "segment") }}
        from (select segment, cast(sum(last_code) over (order by segment) - last_code as int) as start from {{ segments }}) as starts
    ) as offsets
from {{ dictionary }} as dictionary
join {{ segments }} as segments on segments.segment = dictionary.segment and dictionary.code <= segments.last_code
