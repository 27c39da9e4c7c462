-- The columns to cluster, with any numbers and dates as the labels of their ranges.
select
{% for column in carried %}
    {{ column }},
{% endfor %}
{% for alias, expression in columns.items() %}
    {{ expression | nest }}{{ " as " ~ alias if expression != alias else "" }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ rows | nest(0) }} as source
