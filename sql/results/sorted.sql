{% from "results/order.sql" import order_by %}
-- The rows, each with its place in the new order. Ties keep the old one.
select
    sqlmine_row.*,
    row_number() over (order by
        {{ keys | verbatim }}
        , {{ order_by(order, "sqlmine_row") }}
    ) as {{ place }}
from {{ rows | nest(0) }} as result
