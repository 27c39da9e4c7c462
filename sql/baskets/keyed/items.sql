{% from "macros/common.sql" import also, basket_weight %}
-- Each basket under its key, in the codes of items that are already known.
-- One row: (segment{{ also(keys) }}, items{{ also(mass.extra) }}).
select segment{{ also(keys) }}, {{ db.distinct_where("codes", "item", "item > 0") }} as items{{ also(mass.extra) }}
from (
    select
        segment{{ also(keys) }},
{% if mass.extra %}
        {{ basket_weight() | nest }} as weight,
{% endif %}
        coalesce(array_agg(code) filter (where code is not null), {{ db.empty_list("int") }}) as codes
    from {{ entries | nest }} as coded
    group by all
) as baskets
