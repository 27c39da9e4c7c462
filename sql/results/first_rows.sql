{% from "results/order.sql" import order_by %}
-- The first {{ count }} rows.
select *
from {{ table }} as result
order by {{ order_by(order, "result") }}
limit {{ count }}
