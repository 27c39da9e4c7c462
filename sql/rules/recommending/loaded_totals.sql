{% from "macros/common.sql" import also %}
-- The item totals, which were saved as lists on the first rule of each segment.
-- One row: (item{{ also(segment) }}, support, size, share, best_seller).
select item{{ also(segment) }}, total.support, total.size, total.share, total.best_seller
from (
    select
{% for alias, column in segment.items() %}
        {{ column }} as {{ alias }},
{% endfor %}
        {{ db.explode_together({"item": items, "total": totals}) | nest(2) }}
    from {{ saved }}
) as lists
