{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import number_of %}
{% from "macros/masks.sql" import bit_in, codes_in, names_of %}
{% set place = "(segment - 1) * %d + code" % highest.code if baskets.segmented else "code" %}
-- For each root, the baskets that hold it, cut down to the items that it is paired with. So cut, most
-- baskets are equal and are taken together. Each root then counts as a small segment of its own.
-- One row: (segment, items, copies{{ also(baskets.mass.extra) }}).
with bits as (
    select
{% for mask in masks %}
        {{ db.ordered_list(bit_in(mask, "pairs.item"), "places.place") }} as bits_{{ loop.index0 }}{{ "," if not loop.last else "" }}
{% endfor %}
    from (select {{ db.explode(db.sequence(1, highest.code * highest.segment)) }} as place) as places
    left join (select distinct segment, code, item from {{ pairs }}) as pairs on {{ place }} = places.place
),

roots as (
    select
        segment, parent, {{ db.code("root", highest.code) }} as root{% for mask in masks %},
        bit_or({{ bit_in(mask, "item") }}) as {{ mask.name }}{% endfor %}

    from {{ pairs }}
    group by segment, parent, root
),

masked as (
    select
        segment, items{{ also(baskets.amounts) }}{% for mask in masks %},
        {{ db.list_bit_or(db.transform("items", "code", db.element("bits_%d" % loop.index0, place))) }} as {{ mask.name }}{% endfor %}

    from {{ rows | nest }} as baskets
    cross join bits
    where {{ db.length("items") }} > 2
),

cut as (
    select
        roots.parent{{ also(baskets.amounts) }}{% for mask in masks %},
        entries.{{ mask.name }} & roots.{{ mask.name }} as {{ mask.name }}{% endfor %}

    from (select *, {{ db.explode("items") }} as root from masked) as entries
    join roots on roots.root = entries.root{{ " and roots.segment = entries.segment" if baskets.segmented else "" }}
)

select
    parent as segment,
    {{ codes_in(masks) | nest }} as items,
    {{ number_of(baskets) }} as copies{{ also(baskets.mass.extra) }}
from cut
where {% for mask in masks %}cast(bit_count({{ mask.name }}) as int){{ " + " if not loop.last else "" }}{% endfor %} > 1
group by parent, {{ names_of(masks) }}{{ also(baskets.mass.extra) }}
