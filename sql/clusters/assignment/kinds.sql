-- Rows with the same values get the same label, so the first stands for them all.
-- One row: (row_id, v1, v2, ...), with the values as text and numbers as their ranges.
select
    min(row_id) as row_id,
{% for alias, label in labels.items() %}
    {{ label | nest }} as {{ alias }}{{ "," if not loop.last else "" }}
{% endfor %}
from {{ rows }}
group by {{ range(2, labels | length + 2) | join(", ") }}
