{% from "macros/common.sql" import also %}
-- One basket in {{ one_in }}.
-- One row: (segment, items{{ also(baskets.amounts) }}).
select segment, items{{ ", taken as copies" if baskets.merged else "" }}{{ also(baskets.mass.extra) }}
from (
    select *, cast({{ db.divide("%s + %s" % ("copies" if baskets.merged else 1, db.bucket(db.row_id(), one_in)), one_in) }} as bigint) as taken
    from {{ db.with_row_id(baskets) }}
) as baskets
where taken > 0
