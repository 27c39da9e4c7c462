{% from "results/order.sql" import order_by %}
-- A result's stored rows, each with its place in the result's order.
select result.*, row_number() over (order by {{ order_by(order, "result") }}) as sqlmine_number
from {{ table }} as result
