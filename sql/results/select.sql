{% from "results/order.sql" import order_by %}
select
{% for name, expression in columns.items() %}
    {{ expression }} as {{ name | identifier }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ table }} as result
{% if checks is defined and checks %}
-- A check that fails leaves no table, so a client that goes on after an error gets no rows.
where not exists ({% for check in checks %}select 1 from {{ check }}{{ " union all " if not loop.last else "" }}{% endfor %})
{% endif %}
{% if order %}
order by {{ order_by(order, "result") }}
{% endif %}
{% if limit %}
limit {{ limit }}
{% endif %}
