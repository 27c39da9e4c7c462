-- The intersection join: a cluster's side is the intersection of its projections through each of
-- its other attributes. Lanes meet in pairs, so each round halves their number.
-- One row: (attribute, lane, members, strength).
with members as (
    select attribute, lane, strength, id, {{ db.explode("members") }} as value
    from (select *, {{ db.unique_id() }} as id from {{ projections }}) as numbered
),

met as (
    select a.attribute, a.lane, array_sort(array_agg(a.value)) as members, a.strength + b.strength as strength
    from members as a
    join members as b on b.value = a.value and b.lane = a.lane + 1
    where a.lane % 2 = 0
    group by a.attribute, a.lane, a.id, a.strength, b.id, b.strength
    union all
    -- A region need not span the attributes of both lanes.
    select attribute, lane, members, strength from {{ projections }}
)

select attribute, {{ db.divide("lane", 2) }} as lane, members, max(strength) as strength
from met
group by attribute, {{ db.divide("lane", 2) }}, members
