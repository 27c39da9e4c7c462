{% from "macros/items.sql" import is_of %}
-- The best-sellers of each segment, in codes.
-- One row: (segment, code, item, place).
select segment, {{ db.element("consequent_codes", 1) }} as code, {{ db.element("consequent", 1) }} as item, best_seller as place
from {{ rules }}
where best_seller is not null{{ " and not " ~ is_of(db.element("consequent", 1), unoffered) if unoffered else "" }}
