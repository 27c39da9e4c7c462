{% from "macros/common.sql" import basket_weight, mark_of %}
-- Second scan: each basket as a list of codes.
-- One row: (segment, items, marks{{ ", copies" if entries.merged else "" }}{{ ", weight" if entries.weighted else "" }}).
with dictionary as (
    select segment, value, mark, {{ db.code("code", codes) }} as code from {{ dictionary }}{{ " where code is not null" if entries.by else "" }}
)

select
    {{ "segments.segment" if entries.by else "1 as segment" }},
    array_agg(code) filter (where code is not null) as items,
    cast(sum({{ mark_of("entries.item") if entries.by else "mark" }}){{ " * copies" if entries.merged else "" }} as bigint) as marks{{ ", copies" if entries.merged else "" }}{% if entries.weighted %},
    {{ basket_weight() }} as weight{% endif %}

{% include "baskets/coded_entries.sql" %}
