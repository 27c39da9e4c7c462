-- The columns to cluster, with numbers and dates as the labels of their ranges.
select
{% for alias, expression in columns.items() %}
    {{ expression | nest }}{{ " as " ~ alias if expression != alias else "" }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ rows }}
