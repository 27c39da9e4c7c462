{% from "baskets/coded_entries.sql" import basket_amounts, coded_entries, needed_items, segment_of %}
{% from "macros/common.sql" import also, where %}
{% from "macros/masks.sql" import bit_in, merged_by_masks %}
-- Second scan: with so few items a basket is a bit mask, and equal baskets are taken together.
-- One row: (segment, items, marks, copies{{ also(entries.mass.extra) }}).
with dictionary as (
    select
        segment, value, mark{% for mask in masks %},
        {{ bit_in(mask, "code") }} as {{ mask.name }}{% endfor %}

    from {{ needed_items(entries, dictionary) }}
),

masks as (
    select
        {{ segment_of(entries) }},
{% for mask in masks %}
        coalesce(bit_or({{ mask.name }}), {{ db.word(0) }}) as {{ mask.name }},
{% endfor %}
        {{ basket_amounts(entries, copies) | nest(2) }}
    from {{ coded_entries(entries, dictionary) | nest }}{{ where(conditions) }}
    group by {{ basket | join(", ") }}{{ also(copies) }}
)

{{ merged_by_masks(masks, codes, entries, summed=["marks"]) }}
