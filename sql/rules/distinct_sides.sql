{% from "macros/rules.sql" import join_segment %}
-- Each list of items that is a side of a rule, once: they are often far fewer than the rules.
-- One row: (side, segment, items).
select {{ db.unique_id() }} as side, segment, items
from (
{% for column in lists %}
    select segments.segment, rules.{{ column }} as items
    from {{ rules | nest }} as rules
    {{ join_segment(segments, by, "rules") }}
{% if not loop.last %}
    union all
{% endif %}
{% endfor %}
) as sides
group by segment, items
