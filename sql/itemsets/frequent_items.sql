{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import is_frequent %}
-- The frequent items. Every level has these columns: an itemset is its `parent` and one more `item`;
-- `others` are its other subsets one item shorter, and `bound` is the least count among them all.
-- One row: (id, segment, parent, item, others, codes, parent_count, bound, count{{ also(mass.extra) }}).
select
    {{ db.unique_id() }} as id,
    counted.segment,
    cast(counted.segment as bigint) as parent,
    counted.item,
    {{ db.empty_list("bigint") }} as others,
    {{ db.list("cast(counted.item as int)") }} as codes,
    thresholds.baskets as parent_count,
    thresholds.baskets as bound,
    counted.count{{ also(mass.extra, "counted") }}
from {{ counted | nest(0) }} as counted
join {{ thresholds }} as thresholds on thresholds.segment = counted.segment
{% if excluded is not none %}
anti join {{ excluded }} as wanted on wanted.segment = counted.segment and array_contains(wanted.excluded, counted.item)
{% endif %}
where {{ is_frequent("counted", mass) }}
