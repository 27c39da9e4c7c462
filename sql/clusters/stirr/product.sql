{# Written out in full, the products of hundreds of columns would take minutes to plan. #}
{% set width = 8 %}
-- A row's values, and for each the product of the others' weights: those in its own group of
-- columns, and those outside it.
select
{% for basin in basins %}
    {% set products %}
        {% for group in basin.cells.values() | batch(width) %}
            {% set outside = "outside_%s_%d" % (basin.name, loop.index) %}
            {% for own in group %}{{ (group | reject("eq", own) | list + [outside]) | join(" * ") }}{{ ", " if not loop.last else "" }}{% endfor %}{{ "," if not loop.last else "" }}
        {% endfor %}
    {% endset %}
    {{ db.list(products | trim | nest(2)) }} as {{ lists[basin.name] }},
{% endfor %}
    {{ db.list(columns | join(", ")) }} as {{ lists.value }}{{ ", weight" if carried else "" }}
from (
    select
{% set groups = range(1, (columns | length - 1) // width + 2) %}
{% for basin in basins %}
    {% for group in groups %}
        1{% for other in groups if other != group %} * inside_{{ basin.name }}_{{ other }}{% endfor %} as outside_{{ basin.name }}_{{ group }},
    {% endfor %}
{% endfor %}
        *
    from (
        select
{% for basin in basins %}
    {% for group in basin.cells.values() | batch(width) %}
            {{ group | join(" * ") }} as inside_{{ basin.name }}_{{ loop.index }},
    {% endfor %}
{% endfor %}
            *
        from weighed
    ) as insides
) as outsides
