{% from "itemsets/bitmaps.sql" import has_bits, shared_bits %}
{% from "joins.sql" import looked_up %}
{% from "macros/common.sql" import where %}
-- An itemset's baskets are the bits that all its items have. Each of them that is also in a plane
-- adds that plane's worth.
-- One row: (id, amount, total){{ ", over one share of the blocks" if conditions else "" }}.
with held as (
    select
        members.id{% for at in range(words) %},
        bit_and(word_{{ at }}) as word_{{ at }}{% endfor %},
        block
    from (select id, segment, {{ db.length("codes") }} as length, {{ db.explode("codes") }} as item from {{ wanted }}) as members
    join {{ bitmaps }} as bitmaps on bitmaps.segment = members.segment and bitmaps.item = members.item{{ where(conditions) }}
    group by members.id, members.length, block
    having count(*) = members.length
)

select
    held.id,
    planes.amount,
    sum(planes.worth * (
        {{ shared_bits("held", "planes", words) | nest(2) }}
    )) as total
from (
{% if value == "items" %}
    select held.*, {{ db.explode("array_append(wanted.codes, 0)") }} as item
    from held
    join {{ wanted }} as wanted on wanted.id = held.id
{% else %}
    select *, 0 as item from held
{% endif %}
    where {{ has_bits(words) }}
) as held
join (
    {{ looked_up("amount, item, worth, block, word_" ~ range(words) | join(", word_"), planes ~ where(conditions)) }}
) as planes on planes.block = held.block and planes.item = held.item
group by held.id, planes.amount
