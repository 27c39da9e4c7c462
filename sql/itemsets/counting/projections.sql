{% from "macros/common.sql" import also, bit_in_mask, bits_set %}
{% set masks = range((bits + 63) // 64) %}
{% set place = "(segment - 1) * %d + code" % codes if baskets.segmented else "code" %}
{% set weight = ", weight" if baskets.weighted else "" %}
-- Projection: for each root, the baskets that hold it, cut down to its partners. So cut, most baskets
-- are equal and are taken together. Each root then counts as a small segment of its own.
-- One row: (segment, items, copies{{ weight }}).
with bits as (
    select
{% for at in masks %}
        {{ db.ordered_list(bit_in_mask("partners.item", at), "places.place") }} as bits_{{ at }}{{ "," if not loop.last else "" }}
{% endfor %}
    from (select {{ db.explode(db.sequence(1, codes * segments)) }} as place) as places
    left join (select distinct segment, partner as code, item from {{ partners }}) as partners on {{ place }} = places.place
),

roots as (
    select
        segment, parent, {{ db.code("root", codes) }} as root{% for at in masks %},
        bit_or({{ bit_in_mask("item", at) }}) as mask_{{ at }}{% endfor %}

    from {{ partners }}
    group by segment, parent, root
),

masked as (
    select
        segment, items{{ also(baskets.amounts) }}{% for at in masks %},
        {{ db.list_bit_or(db.transform("items", "code", db.element("bits_%d" % at, place))) }} as mask_{{ at }}{% endfor %}

    from {{ db.spread(baskets.table) }} as baskets
    cross join bits
    where {{ db.length("items") }} > 2
),

projected as (
    select
        roots.parent{{ also(baskets.amounts) }}{% for at in masks %},
        entries.mask_{{ at }} & roots.mask_{{ at }} as mask_{{ at }}{% endfor %}

    from (select *, {{ db.explode("items") }} as root from masked) as entries
    join roots on roots.root = entries.root{{ " and roots.segment = entries.segment" if baskets.segmented else "" }}
)

select
    parent as segment,
    {{ bits_set(bits) | nest }} as items,
    {{ "cast(sum(copies) as bigint)" if baskets.merged else "count(*)" }} as copies{{ weight }}
from projected
where {% for at in masks %}cast(bit_count(mask_{{ at }}) as int){{ " + " if not loop.last else "" }}{% endfor %} > 1
group by parent{% for at in masks %}, mask_{{ at }}{% endfor %}{{ weight }}
