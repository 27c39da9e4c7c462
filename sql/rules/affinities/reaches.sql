{% from "rules/affinities/formulas.sql" import exact_sum %}
-- Two items are expected together in at most reach(a) * reach(b) baskets, by Cauchy's inequality.
-- One row: (segment, item, reach{{ ", place" if columns else "" }}).
select
    items.segment,
    items.item,
    1.001e0 * sqrt({{ exact_sum("items.count * (items.count / bands.baskets) * greatest(1 + bands.coupling, 1)") }}) as reach{% if columns %},
    case
{% for name in columns %}
        when left(dictionary.value, {{ name | length + 1 }}) = {{ (name ~ "=") | literal }} then {{ loop.index }}
{% endfor %}
        else -items.item
    end as place{% endif %}

from {{ model.band_items }} as items
join {{ model.bands }} as bands on bands.segment = items.segment and bands.band = items.band
{% if columns %}
join {{ dictionary }} as dictionary on dictionary.segment = items.segment and dictionary.code = items.item
{% endif %}
where bands.largest >= 2
group by items.segment, items.item{{ ", dictionary.value" if columns else "" }}
