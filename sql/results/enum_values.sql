-- The values of a saved ENUM, in their order.
select value
from (
{% for position, (column, is_list) in columns.items() %}
    select {{ db.explode_together({"value": column if is_list else db.list(column), "place": db.element("places", position)}) | nest(2) }}
    from {{ rows | nest }} as saved
    {{ "union all" if not loop.last else "" }}
{% endfor %}
) as placed
where value is not null
group by value
order by min(place), value
