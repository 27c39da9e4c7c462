-- A candidate is maximal unless it admits another value of the attributes so far: one that is
-- strongly connected to each of its values from other attributes.
-- One row: (candidate, attribute, value).
with members as (
    select members.candidate, members.size, members.value, twins.attribute
    from (
        select {{ db.row_id() }} as candidate, {{ db.length("members") }} as size, {{ db.explode("members") }} as value
        from {{ candidates }}
        where unchecked
    ) as members
    join {{ twins }} as twins on twins.value = members.value
),

linked as (
    select members.candidate, members.size, other_attribute as attribute, other_value as value, count(*) as links
    from members
    join {{ connections }} as connections on connections.value = members.value
    where other_attribute in ({{ attributes | join(", ") }})
    group by members.candidate, members.size, other_attribute, other_value
)

select linked.candidate, linked.attribute, linked.value
from linked
left join (select candidate, attribute, count(*) as size from members group by candidate, attribute) as sides
    on sides.candidate = linked.candidate and sides.attribute = linked.attribute
anti join members on members.candidate = linked.candidate and members.value = linked.value
where linked.links + coalesce(sides.size, 0) = linked.size
