{% from "macros/common.sql" import also %}
{% from "macros/masks.sql" import mask_of_list, merged_by_masks %}
-- With so few items a basket is a bit mask, and equal baskets are taken together.
-- One row: (segment, items, copies{{ also(baskets.mass.extra) }}).
with masks as (
    select
        segment{{ also(baskets.amounts) }}{% for mask in masks %},
        {{ mask_of_list(mask, "items") }} as {{ mask.name }}{% endfor %}

{% if cutoffs is none %}
    from {{ baskets | nest }} as baskets
{% else %}
    from (
        select baskets.segment, {{ db.filter("items", "item", "item <= last_code") }} as items{{ also(baskets.amounts, "baskets") }}
        from {{ baskets }} as baskets
        join {{ cutoffs | nest(2) }} as cutoffs on cutoffs.segment = baskets.segment
    ) as frequent
{% endif %}
)

{{ merged_by_masks(masks, codes, baskets) }}
