{% from "macros/common.sql" import also %}
-- The rows, each with the label of its kind.
select source.*{{ also(added, "labels") }}
from {{ rows }} as source
left join (
    select {{ labels | join(", ") }}{{ also(added) }} from {{ kinds }} as kinds join {{ found }} as found using (row_id)
) as labels
{% for alias, label in labels.items() %}
    {{ "on" if loop.first else "and" }} labels.{{ alias }} is not distinct from ({{ label | nest }})
{% endfor %}
