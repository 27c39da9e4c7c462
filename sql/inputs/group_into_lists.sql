{% from "inputs/macros.sql" import also, basket_weight %}
-- Second scan: each basket as a list of codes.
-- One row: (segment, items, marks{{ ", copies" if entries.merged else "" }}{{ ", weight" if entries.weighted else "" }}).
with dictionary as (
    select segment{{ also(entries.by) }}, value, mark, {{ db.code("code", codes) }} as code from {{ dictionary }}
)

select
    {{ "segment" if entries.by else "1 as segment" }},
    array_agg(code) filter (where code is not null) as items,
    cast(sum(mark) as bigint) as marks{{ ", copies" if entries.merged else "" }}{% if entries.weighted %},
    {{ basket_weight() }} as weight{% endif %}

{% include "inputs/coded_entries.sql" %}
