{% from "macros/common.sql" import also, same_segment %}
-- The rules, and a row with no confidence for each best-seller, so that its item gets a code too.
select antecedent, consequent{{ also(by) }}{{ also(kept) }}, cast(null as int) as best_seller
from {{ rules }}
union all
select {{ db.list("item") }}, {{ db.list("item") }}{{ also(by) }}{{ ", null" * kept | length }}, best_seller
from {{ totals | nest(0) }} as totals
{% if by %}
semi join {{ rules }} as rules on {% for column in by %}rules.{{ column }} is not distinct from totals.{{ column }}{{ " and " if not loop.last else "" }}{% endfor %}

{% endif %}
where best_seller is not null
