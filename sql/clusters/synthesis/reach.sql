-- The values of other attributes that are strongly connected to all of a projection.
-- Projections are numbered within their attribute, strongest first.
-- One row: (attribute, projection, other_attribute, other_value).
with members as (
    select attribute, projection, {{ db.length("members") }} as size, {{ db.explode("members") }} as value
    from (
        select *, row_number() over (partition by attribute order by strength desc, members) as projection
        from {{ projections }}
    ) as numbered
)

select members.attribute, members.projection, connections.other_attribute, connections.other_value
from members
join {{ connections }} as connections on connections.value = members.value
group by members.attribute, members.projection, members.size, connections.other_attribute, connections.other_value
having count(*) = members.size
