{% from "baskets/coded_entries.sql" import known_entries, segment_of %}
{% from "macros/common.sql" import also, basket_weight %}
{% from "macros/masks.sql" import bit_in, merged_by_masks %}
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
        {{ segment_of(entries) }}{% for mask in masks %},
        coalesce(bit_or({{ mask.name }}), {{ db.word(0) }}) as {{ mask.name }}{% endfor %}{% for column in entries.mass.extra %},
        {{ basket_weight() | nest }} as {{ column }}{% endfor %}

    from {{ known_entries(entries, book.segments, "dictionary") | nest }}
    group by {{ entries.keys | join(", ") }}{{ ", segments.segment" if entries.by else "" }}
)

{{ merged_by_masks(masks, codes, entries) }}
