-- The most that any weight has moved. A basin and its negative are the same basin.
select max(change)
from (
{% for w in basins | map(attribute="name") %}
    select least(max(abs(a.{{ w }} - b.{{ w }})), max(abs(a.{{ w }} + b.{{ w }}))) as change
    from {{ weights }} as a join {{ before }} as b using (value)
    group by a.attribute
    {% if not loop.last %}
    union all
    {% endif %}
{% endfor %}
) as changes
