{% from "macros/common.sql" import also, basket_weight %}
{% from "macros/masks.sql" import bit_in, merged_by_masks %}
{% from "macros/rules.sql" import join_segment %}
-- Each basket as a bit mask of the items that are already known, and equal baskets taken together.
-- One row: (segment, items, copies{{ also(entries.mass.extra) }}).
with dictionary as (
    select
        segment, value{% for mask in masks %},
        {{ bit_in(mask, "code") }} as {{ mask.name }}{% endfor %}

    from {{ book.dictionary }}
),

masks as (
    select
        segments.segment{% for mask in masks %},
        coalesce(bit_or({{ mask.name }}), {{ db.word(0) }}) as {{ mask.name }}{% endfor %}{% for column in entries.mass.extra %},
        {{ basket_weight() | nest }} as {{ column }}{% endfor %}

    from {{ entries.rows | nest }} as entries
    {{ join_segment(book.segments, entries.by, "entries") | nest }}
    left join dictionary on dictionary.segment = segments.segment and dictionary.value = entries.item
    group by segments.segment{{ also(entries.keys) }}
)

{{ merged_by_masks(masks, codes, entries) }}
