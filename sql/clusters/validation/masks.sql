{% from "clusters/validation/flags.sql" import block, flag %}
-- A lookup that tests a row against 63 candidates (a block) at once, one bit for each.
-- mask[value] has the bits of the candidates that admit that value; a candidate admits every value
-- of an attribute that it does not mention. After the values comes one entry for each attribute's NULL.
-- One row: (block, mask).
with sides as (
    select {{ block() }} as block, {{ flag() }} as flag, attribute, members
    from {{ sides }}
),

places as (
    select attribute, value from {{ domains }}
    union
    select attribute, (select count(*) from {{ domains }}) + attribute from {{ domains }}
),

blocks as (select block, bit_or(flag) as flags from sides group by block),

bound as (select block, attribute, bit_or(flag) as flags from sides group by block, attribute),

listed as (
    select block, value, bit_or(flag) as flags
    from (select block, flag, {{ db.explode("members") }} as value from sides) as members
    group by block, value
)

select
    blocks.block,
    {{ db.ordered_list("blocks.flags - coalesce(bound.flags, 0) + coalesce(listed.flags, 0)", "places.value") }} as mask
from blocks
cross join places
left join bound on bound.block = blocks.block and bound.attribute = places.attribute
left join listed on listed.block = blocks.block and listed.value = places.value
group by blocks.block
