{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import shared %}
{% if is_table %}
-- A table's rows have a place for every column, so they are all of one band.
select segment, items, 0 as band{{ also(baskets.amounts) }} from {{ baskets }}
{% else %}
-- The bands of size are 1, 2, 3, 4-5, 6-7, 8-11, 12-15 and so on: two for each doubling.
select segment, items, size, cast(floor(log2(size * size + 0.5e0)) as smallint) as band{{ also(baskets.amounts) }}
from (
{% if categories is none %}
    select segment, items{{ also(baskets.amounts) }}, cast({{ db.length("items") }} as bigint) as size from {{ baskets }}
{% else %}
    select baskets.segment, items{{ also(baskets.amounts) }}, cast({{ db.length("items") }} - {{ shared("items", "categories.codes") }} as bigint) as size
    from {{ baskets }} as baskets
    join {{ categories }} as categories on categories.segment = baskets.segment
{% endif %}
) as sized
{% endif %}
