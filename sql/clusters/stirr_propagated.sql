{% macro weights_of(basin, attributes, sign) %}w{{ basin }}_{{ attributes | join(" %s w%d_" % (sign, basin)) }}{% endmacro %}
{% macro gift(basin, i) -%}
{{ "all_%d - w%d_%d" % (basin, basin, i) if combiner == "sum" else weights_of(basin, attributes | reject("eq", i), "*") }}
{%- endmacro %}
-- One scan: each row gives each of its values the {{ combiner }} of its other values' weights.
-- NULL has no weight and is passed over.
-- One row: (attribute, value, w1, w2, ...).
with lookup as (
    select
    {% for basin in basins %}
        {{ db.ordered_list("w%d" % basin, "value") }} as w{{ basin }}{{ "," if not loop.last else "" }}
    {% endfor %}
    from {{ weights }}
),

weighed as (
    select
        tuples.*{% for basin in basins %}{% for i in attributes %},
        coalesce({{ db.element("w%d" % basin, "a%d" % i) }}, {{ 0 if combiner == "sum" else 1 }}) as w{{ basin }}_{{ i }}{% endfor %}{% endfor %}

    from {{ tuples }} as tuples
    cross join lookup
),

given as (
{% set lists = {"value": db.list("a" ~ attributes | join(", a"))} %}
{% for basin in basins %}
{% set gifts %}{% for i in attributes %}{{ gift(basin, i) }}{{ ", " if not loop.last else "" }}{% endfor %}{% endset %}
{% set _ = lists.update({"w%d" % basin: db.list(gifts)}) %}
{% endfor %}
    select
        {{ db.explode_together(lists) | nest(2) }}
    from (select *{% for basin in basins if combiner == "sum" %}, {{ weights_of(basin, attributes, "+") }} as all_{{ basin }}{% endfor %} from weighed) as totalled
),

sums as (
    select value{% for basin in basins %}, sum(w{{ basin }}) as w{{ basin }}{% endfor %} from given group by value
)

select weights.attribute, sums.*
from sums
join {{ weights }} as weights on weights.value = sums.value
