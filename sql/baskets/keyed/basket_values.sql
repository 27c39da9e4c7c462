{% from "macros/common.sql" import also %}
{% from "baskets/keyed/value.sql" import summable %}
-- Each basket in the codes of items that are already known, with its value.
-- One row: (segment, items, value).
select segment, {{ db.distinct_where("codes", "item", "item > 0") }} as items, value
from (
    select segment, array_agg(code) as codes, min({{ summable(exact_value) }}) as value
    from {{ entries | nest }} as coded
    group by segment{{ also(keys) }}
) as baskets
