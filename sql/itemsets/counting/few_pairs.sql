-- A row, if the items up to a code make few enough pairs to count them all.
select 1
from (
    select {{ db.length("items") }} as entries, cast({{ db.length(db.filter("items", "item", "item <= %d" % last_code)) }} as bigint) as length
    from {{ baskets }}
) as lengths
having sum(length * (length - 1)) / 2 <= {{ an_entry }} * sum(entries)
