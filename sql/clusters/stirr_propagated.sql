-- One scan: each row gives each of its values the {{ combiner }} of its other values' weights.
-- NULL has no weight and is passed over.
-- One row: (value, attribute, w1, w2, ...).
{% set sign, neutral = (" + ", 0) if combiner == "sum" else (" * ", 1) %}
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
        coalesce({{ db.element("w%d" % basin, "a%d" % i) }}, {{ neutral }}) as w{{ basin }}_{{ i }}{% endfor %}{% endfor %}

    from {{ tuples }} as tuples
    cross join lookup
),

given as (
    select
        {{ db.explode(db.list("a" ~ attributes | join(", a"))) }} as value{% for basin in basins %},
        {% set gifts %}{% for i in attributes %}w{{ basin }}_{{ attributes | reject("eq", i) | join(sign ~ "w%d_" % basin) }}{{ ", " if not loop.last else "" }}{% endfor %}{% endset %}
        {{ db.explode(db.list(gifts)) }} as w{{ basin }}{% endfor %}

    from weighed
)

select weights.value, weights.attribute{% for basin in basins %}, sum(given.w{{ basin }}) as w{{ basin }}{% endfor %}

from given
join {{ weights }} as weights on weights.value = given.value
group by weights.value, weights.attribute
