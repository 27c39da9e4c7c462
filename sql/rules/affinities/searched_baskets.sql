{% from "macros/common.sql" import also %}
-- The baskets that the search reads: only items that can be in a listed set.
{% if anchors is not none %}
-- Every such set has the anchor, so its baskets are searched for the other items.
{% endif %}
-- One row: (segment, items{{ also(baskets.amounts) }}).
{% set may_be_listed %}item <= last_code{{ " and item <> anchor" if anchors is not none else "" }}{{ " and not array_contains(excluded, item)" if excluded is not none else "" }}{% endset %}
select baskets.segment, {{ db.filter("items", "item", may_be_listed) }} as items{{ also(baskets.amounts) }}
from {{ baskets }} as baskets
join {{ thresholds }} as thresholds on thresholds.segment = baskets.segment
{% if excluded is not none %}
join {{ excluded }} as wanted on wanted.segment = baskets.segment
{% endif %}
{% if anchors is not none %}
join {{ anchors }} as anchors on anchors.segment = baskets.segment
where array_contains(items, anchor)
{% endif %}
{% if baskets.segmented %}
{{ db.keep_together("baskets.segment") }}
{% endif %}
