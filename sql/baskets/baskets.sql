{% from "macros/common.sql" import also %}
-- The baskets that mining reads: only items that can be frequent{{ ", each once" if deduplicate else "" }}.
-- One row: (segment, items{{ also(baskets.amounts) }}).
select
    baskets.segment,
    {{ (db.distinct_where if deduplicate else db.filter)("items", "item", "item <= last_code") }} as items{{ also(baskets.amounts, "baskets") }}
from {{ baskets }} as baskets
join {{ cutoffs | nest(0) }} as cutoffs on cutoffs.segment = baskets.segment
where {{ db.length("baskets.items") }} > 0
{% if baskets.segmented %}
{{ db.keep_together("baskets.segment") }}
{% endif %}
