{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import decode %}
{# Decoded before any other join, which would copy the list of all names for every row. #}
{% macro decoded() %}
select
    found.segment, found.codes{{ also(by, "segments") }},
    found.items,
    found.length,
    found.count{{ also(mass.extra, "found") }},
    cast(found.{{ mass.column }} as double) / nullif(cast(segments.{{ mass.total }} as double), 0) as support
from (
    select found.*, {{ decode("found.codes", "found.segment") }} as items
    from {{ found | nest }} as found
    cross join {{ names }} as names
) as found
join {{ segments }} as segments on segments.segment = found.segment
{%- endmacro %}
-- The itemsets, with codes turned back into items.
{% if top_k %}
with decoded as (
    {{ decoded() | nest }}
),

ranked as (
    select *, row_number() over (partition by segment order by {{ mass.column }} desc, length, items) as place
    from decoded
)

select segment, codes{{ also(by) }}, items, length, count{{ also(mass.extra) }}, support
from ranked
where place <= {{ top_k }}
{% else %}
{{ decoded() }}
{% endif %}
