{% from "macros/common.sql" import same_segment %}
-- Every antecedent and consequent once: they are often far fewer than the rules.
-- One row: (side, segment, items).
select {{ db.unique_id() }} as side, segment, items
from (
{% for side in ("antecedent", "consequent") %}
    select segments.segment, rules.{{ side }} as items
    from {{ rules }} as rules
    join {{ segments }} as segments on true{{ same_segment(by, "rules", "segments") }}
{% if not loop.last %}
    union
{% endif %}
{% endfor %}
) as sides
