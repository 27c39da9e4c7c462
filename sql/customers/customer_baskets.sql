{% from "macros/common.sql" import also %}
-- Each basket in codes, with its customer, and another if its rows disagree.
-- One row: (segment{{ also(keys) }}, customer, other_customer, items).
select
    segment{{ also(keys) }}, customer, nullif(last_customer, customer) as other_customer,
    {{ db.distinct_where("codes", "item", "item > 0") }} as items
from (
    select
        segment{{ also(keys) }}, min(customer) as customer, max(customer) as last_customer,
        coalesce(array_agg(code) filter (where code is not null), {{ db.empty_list("int") }}) as codes
    from {{ entries | nest }} as coded
    group by segment{{ also(keys) }}
) as baskets
