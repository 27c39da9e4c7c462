{% from "macros/common.sql" import basket_weight, mark_of, bit_in_mask, bits_set %}
{% set masks = range(([codes, 1] | max + 63) // 64) %}
{% set weight = ", weight" if entries.weighted else "" %}
-- Second scan: with so few items a basket is a bit mask, and equal baskets are taken together.
-- One row: (segment, items, marks, copies{{ weight }}).
with dictionary as (
    select
        segment, value, mark{% for at in masks %},
        {{ bit_in_mask("code", at) }} as bit_{{ at }}{% endfor %}

    from {{ dictionary }}{{ " where code is not null" if entries.by else "" }}
),

masks as (
    select
        {{ "segments.segment" if entries.by else "1 as segment" }},
{% for at in masks %}
        coalesce(bit_or(bit_{{ at }}), {{ db.word(0) }}) as mask_{{ at }},
{% endfor %}
        sum({{ mark_of("entries.item") if entries.by else "mark" }}){{ " * copies" if entries.merged else "" }} as marks{{ ", copies" if entries.merged else "" }}{% if entries.weighted %},
        {{ basket_weight() }} as weight{% endif %}

    {%+ filter nest %}{% include "baskets/coded_entries.sql" %}{% endfilter %}

)

select
    segment,
    {{ db.codes(bits_set(codes), codes) | nest }} as items,
    sum(marks) as marks,
    {{ "cast(sum(copies) as bigint)" if entries.merged else "count(*)" }} as copies{{ weight }}
from masks
group by segment{% for at in masks %}, mask_{{ at }}{% endfor %}{{ weight }}
