-- Level-wise synthesis: each region meets each projection of attribute {{ attribute }}, and is pruned to
-- the values that are strongly connected to all of that projection. The new side is every value
-- of the attribute that is connected to all that remains.
-- One row: (members, unchecked), where an unchecked region may not be maximal.
with reach as (
    select * from {{ reach }} where attribute = {{ attribute }}{{ " and projection <= %d" % most if most else "" }}
),

met as (
    select members.id, reach.projection, array_sort(array_agg(members.value)) as side
    from (select {{ db.row_id() }} as id, {{ db.explode("members") }} as value from {{ regions }}) as members
    join reach on reach.other_value = members.value
    group by members.id, reach.projection, reach.other_attribute
),

pruned as (
    select array_sort(flatten(array_agg(side))) as members
    from met
    group by id, projection
{% if not subspace %}
    having count(*) = {{ level - 1 }}
{% endif %}
    union
    select members from {{ regions }}
{% if starters %}
    union
    -- A projection starts a region with an earlier attribute, unless one has that whole side.
    select side
    from (
        select projection, array_sort(array_agg(other_value)) as side
        from reach
        where other_attribute in ({{ starters | join(", ") }})
        group by projection, other_attribute
    ) as starts
    anti join met using (projection, side)
{% endif %}
),

sides as (
    select pruned.members, connections.other_value as value
    from (select members, {{ db.explode("members") }} as value from pruned) as pruned
    join {{ connections }} as connections on connections.value = pruned.value
    where connections.other_attribute = {{ attribute }}
    group by pruned.members, connections.other_value
    having count(*) = {{ db.length("pruned.members") }}
)

select array_sort(concat(members, array_agg(value))) as members, true as unchecked
from sides
group by members
{% if subspace %}
union all
-- A region that admits no value of the attribute stays as it is.
select members, false from {{ regions }} as regions anti join sides using (members)
{% endif %}
