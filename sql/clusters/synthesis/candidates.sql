-- Level-wise synthesis: each region meets each projection of attribute {{ attribute }}, and is pruned to
-- the values that are strongly connected to all of that projection. The new side is every value
-- of the attribute that is connected to all that remains.
-- One row: (members, unchecked), where an unchecked region may not be maximal.
with reach as (
    select projection, other_attribute, other_value
    from {{ reach }}
    where attribute = {{ attribute }}{{ " and projection <= %d" % most if most else "" }}
),

{% if starters %}
-- A projection can start a region with an earlier attribute.
starts as (
    select projection, array_sort(array_agg(other_value)) as side
    from reach
    where other_attribute in ({{ starters | join(", ") }})
    group by projection, other_attribute
),

{% endif %}
{% if regions is none %}
pruned as (select distinct side as members from starts),
{% else %}
met as (
    select members.id, reach.projection, array_sort(array_agg(members.value)) as side
    from (select {{ db.row_id() }} as id, {{ db.explode("members") }} as value from {{ db.with_row_id(regions, "members") }}) as members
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
    select side from starts anti join met using (projection, side)
{% endif %}
),
{% endif %}

numbered as (select members, row_number() over (order by members) as id from pruned),

sides as (
    select id, array_agg(value) as side
    from (
        select members.id, connections.other_value as value
        from (select id, {{ db.length("members") }} as size, {{ db.explode("members") }} as value from numbered) as members
        join {{ connections }} as connections on connections.value = members.value
        where connections.other_attribute = {{ attribute }}
        group by members.id, members.size, connections.other_value
        having count(*) = members.size
    ) as connected
    group by id
)

select array_sort(concat(members, side)) as members, true as unchecked
from numbered
join sides using (id)
{% if subspace and regions is not none %}
union all
-- A region that admits no value of the attribute stays as it is.
select members, false from numbered anti join sides using (id) semi join {{ regions }} as regions using (members)
{% endif %}
