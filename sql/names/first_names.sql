-- Each item's name, from the first place that has one.
-- One row: (item, name).
select item, name
from (
    select item, name, row_number() over (partition by item order by place asc, name asc) as rank
    from (
{% for place in places %}
        select item, name, {{ loop.index }} as place from {{ place | nest(2) }} as names{{ " union all" if not loop.last else "" }}
{% endfor %}
    ) as places
) as ranked
where rank = 1
