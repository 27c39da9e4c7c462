{% from "baskets/coded_entries.sql" import basket_amounts, coded_entries, needed_items, segment_of %}
{% from "macros/common.sql" import also, where %}
-- Second scan: each basket as a list of codes.
-- One row: (segment, items, marks{{ also(copies) }}{{ also(entries.mass.extra) }}).
with dictionary as (
    select segment, value, mark, {{ db.code("code", codes) }} as code from {{ needed_items(entries, dictionary) }}
)

select
    {{ segment_of(entries) }},
    array_agg(code) filter (where code is not null) as items,
    {{ basket_amounts(entries, copies) | nest }}
from {{ coded_entries(entries, dictionary) }}{{ where(conditions) }}
group by {{ basket | join(", ") }}{{ also(copies) }}
