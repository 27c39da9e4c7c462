-- One scan: each row gives each of its values the {{ combiner }} of its other values' weights.
-- NULL has no weight and is passed over.
-- One row: (attribute, value, w1, w2, ...).
with lookup as (
    select
    {% for basin in basins %}
        {{ db.ordered_list(basin.name, "value") }} as {{ basin.name }}{{ "," if not loop.last else "" }}
    {% endfor %}
    from {{ weights }}
),

weighed as (
    select
    {% for basin in basins %}
        {% for column, weight in basin.cells.items() %}
        coalesce({{ db.element(basin.name, column) }}, {{ neutral }}) as {{ weight }},
        {% endfor %}
    {% endfor %}
        tuples.*
    from {{ tuples }} as tuples
    cross join lookup
),

gifts as (
    {%+ filter nest %}{% include "clusters/stirr/%s.sql" % combiner %}{% endfilter %}

),

given as (
    select
    {% for column in carried %}
        {{ column }},
    {% endfor %}
        {{ db.explode_together(lists) | nest(2) }}
    from gifts
),

sums as (
    select value{% for basin in basins %}, sum({{ "weight * " if carried else "" }}{{ basin.name }}) as {{ basin.name }}{% endfor %} from given group by value
)

select weights.attribute, sums.*
from sums
join {{ weights }} as weights on weights.value = sums.value
