{% from "macros/common.sql" import also, same_keys %}
{% from "macros/masks.sql" import bit_in, codes_in, names_of %}
{% set cells = range(1, entries.wide.cells | length + 1) %}
-- Second scan: each row as a bit mask of its items, and equal rows taken together.
-- One row: (segment, items, marks, copies).
with dictionary as (
    select
        segment{{ also(entries.by) }}, value, mark{% for mask in masks %},
        {{ bit_in(mask, "code") }} as {{ mask.name }}{% endfor %}

    from {{ dictionary }}
),

masks as (
    select
        {{ "segments.segment" if entries.by else "1 as segment" }},
{% for mask in masks %}
        {% for cell in cells %}coalesce(cell_{{ cell }}.{{ mask.name }}, {{ db.word(0) }}){{ " | " if not loop.last else "" }}{% endfor %} as {{ mask.name }},
{% endfor %}
        {% for cell in cells %}coalesce(cell_{{ cell }}.mark, 0){{ " + " if not loop.last else "" }}{% endfor %} as marks
    from {{ entries.wide.rows | nest }} as source
{% if entries.by %}
    join (select distinct segment{{ also(entries.by) }} from dictionary) as segments on {{ same_keys(entries.by, "source", "segments") }}
{% endif %}
{% for prefix, text in entries.wide.cells %}
    left join (
        select segment, substr(value, {{ prefix | length + 1 }}) as text, cast(mark as int) as mark{% for mask in masks %}, {{ mask.name }}{% endfor %}

        from dictionary
        where left(value, {{ prefix | length }}) = {{ prefix | literal }}
    ) as cell_{{ loop.index }} on cell_{{ loop.index }}.text = {{ text | nest(2) }}{{ " and cell_%d.segment = segments.segment" % loop.index if entries.by else "" }}
{% endfor %}
)

select
    segment,
    {{ db.codes(codes_in(masks), codes) | nest }} as items,
    sum(marks) as marks,
    count(*) as copies
from masks
group by segment, {{ names_of(masks) }}
