-- Every value of every attribute, numbered from 1. Its expected share of the rows is
-- 1 / domain_size in the uniform model, and frequency / total in the marginal one.
-- One row: (value, attribute, name, label, whole_number, frequency, domain_size, total).
with attributes (position, attribute, name) as (
    values
    {% for position, attribute in attributes.items() %}
        ({{ position }}, {{ attribute.number }}, {{ attribute.name | literal }}){{ "," if not loop.last else "" }}
    {% else %}
        (0, 0, '')
    {% endfor %}
)

select
    cast(row_number() over (order by attributes.attribute, counts.value) as int) as value,
    attributes.attribute,
    attributes.name,
    counts.value as label,
    try_cast(counts.value as bigint) as whole_number,
    counts.frequency,
    count(*) over (partition by attributes.attribute) as domain_size,
    cast({{ total }} as bigint) as total
from {{ counts }} as counts
join attributes on attributes.position = counts.position
