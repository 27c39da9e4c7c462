-- Level-wise synthesis: each region meets each projection of attribute {{ attribute }}, and is pruned to
-- the values that are strongly connected to all of that projection. The new side is every value
-- of the attribute that is connected to all that remains. A region may also stay as it is.
-- One row: (members, maximal), where maximal is not known yet.
with parents as (
    {{ parents | nest }}
),

pruned as (
    select array_sort(array_agg(members.value)) as members
    from (
        select id, {{ db.explode("members") }} as value
        from (select *, {{ db.unique_id() }} as id from parents) as numbered
    ) as members
    join {{ reach }} as reach on reach.other_value = members.value
    where reach.attribute = {{ attribute }}{{ " and reach.projection <= %d" % most if most else "" }}
    group by members.id, reach.projection
{% if not subspace %}
    having count(distinct reach.other_attribute) = {{ level - 1 }}
{% endif %}
    union
    select members from parents
),

sides as (
    select pruned.members, connections.other_value as value
    from (select members, {{ db.explode("members") }} as value from pruned) as pruned
    join {{ connections }} as connections on connections.value = pruned.value
    where connections.other_attribute = {{ attribute }}
    group by pruned.members, connections.other_value
    having count(*) = {{ db.length("pruned.members") }}
)

select array_sort(concat(members, array_agg(value))) as members, false as maximal
from sides
group by members
{% if subspace and regions %}
union all
select members, true from {{ regions }} as regions anti join sides using (members)
{% endif %}
