{% from "sources/weight.sql" import rows_in_group %}
-- The columns to cluster, with any numbers and dates as the labels of their ranges.
{% if merged %}
-- Equal rows become one, whose weight is their number.
{% endif %}
select
{% for alias, expression in columns.items() %}
    {{ expression | nest }}{{ " as " ~ alias if expression != alias else "" }}{{ "," if merged or not loop.last else "" }}
{% endfor %}
{% if merged %}
    {{ rows_in_group(carried) }} as weight
{% endif %}
from {{ rows }}
{% if merged %}
group by {{ range(1, columns | length + 1) | join(", ") }}
{% endif %}
