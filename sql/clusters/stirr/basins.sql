-- The weights under the source's names, rounded so that the order of adding does not show.
-- Each basin is turned so that its heaviest value is positive.
-- One row: (attribute, value, basin, weight, position).
with weights as (
{% for basin in basins %}
    select value, {{ basin }} as basin, round(w{{ basin }}, 6) as weight from {{ weights }}{{ " union all" if not loop.last else "" }}
{% endfor %}
)

select
    domains.name as attribute,
    domains.label as value,
    weights.basin,
    weight * first_value(sign(weight)) over (partition by basin order by abs(weight) desc, weights.value) + 0e0 as weight,
    domains.attribute as position
from weights
join {{ domains }} as domains on domains.value = weights.value
