-- Each value gets the weight of every other value, once for each row that has both.
-- One row: (attribute, value, w1, w2, ...).
with links as (
    select value, other_value, together from {{ pairs }}
    union all
    select other_value, value, together from {{ pairs }}
)

select
    own.attribute,
    own.value,
{% for w in basins | map(attribute="name") %}
    coalesce(sum(links.together * other.{{ w }}), 0) as {{ w }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ weights }} as own
left join links on links.value = own.value
left join {{ weights }} as other on other.value = links.other_value
group by own.attribute, own.value
