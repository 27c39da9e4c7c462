{% from "macros/common.sql" import also %}
{% set own = ["copies"] * entries.merged + ["customer"] * entries.has_customers + ["value"] * entries.has_basket_values %}
{% set basket = "segment" ~ also(entries.keys) ~ also(own) ~ ", given_weight as weight" * (entries.mass.extra | length) %}
select dictionary.value as item{{ also(entries.keys, "listed") }}{{ also(entries.by, "segments") }}{{ also(entries.amounts, "listed") }}
from (
    select {{ basket }}, {{ db.explode_together({"code": "items", "value": "amounts"}) | nest(2) if entries.has_item_values else db.explode("items") ~ " as code" }}
    from {{ baskets }}
{% if entries.has_gaps %}
    union all
    select {{ basket }}, null{{ ", null" if entries.has_item_values else "" }} from {{ baskets }} where {{ db.length("items") }} = 0
{% endif %}
) as listed
{% if entries.by %}
join {{ book.segments }} as segments on segments.segment = listed.segment
{% endif %}
left join {{ book.dictionary }} as dictionary on dictionary.segment = listed.segment and dictionary.code = listed.code
