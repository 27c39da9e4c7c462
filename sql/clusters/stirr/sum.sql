-- A row's values, and for each the row's total less its own weight.
select
{% for basin in basins %}
    {% set rests %}{% for own in basin.cells.values() %}all_{{ basin.name }} - {{ own }}{{ ", " if not loop.last else "" }}{% endfor %}{% endset %}
    {{ db.list(rests) }} as {{ lists[basin.name] }},
{% endfor %}
    {{ db.list(columns | join(", ")) }} as {{ lists.value }}{{ ", weight" if carried else "" }}
from (
    select
    {% for basin in basins %}
        {{ basin.cells.values() | join(" + ") }} as all_{{ basin.name }},
    {% endfor %}
        *
    from weighed
) as totalled
