-- A candidate that admits another value of the attributes so far is not a cluster. It gives way to
-- the larger region, which is usually a candidate already. Of admitted values that are not
-- connected to each other, the earlier attribute's wins, and the region is looked at again.
-- One row: (members, maximal).
with open as (
    select members, {{ db.unique_id() }} as id from {{ candidates }} where not maximal
),

-- A value gets along with those it is connected to, and with those of its own attribute.
members as (
    select members.id, members.size, members.value, twins.attribute
    from (select id, {{ db.length("members") }} as size, {{ db.explode("members") }} as value from open) as members
    join {{ twins }} as twins on twins.value = members.value
),

admitted as (
    select linked.id, linked.attribute, linked.value
    from (
        select members.id, members.size, other_attribute as attribute, other_value as value, count(*) as links
        from members
        join {{ connections }} as connections on connections.value = members.value
        where other_attribute in ({{ attributes | join(", ") }})
        group by members.id, members.size, other_attribute, other_value
    ) as linked
    left join (select id, attribute, count(*) as size from members group by id, attribute) as sides
        on sides.id = linked.id and sides.attribute = linked.attribute
    anti join members on members.id = linked.id and members.value = linked.value
    where linked.links + coalesce(sides.size, 0) = linked.size
),

judged as (
    select admitted.id, admitted.value, admitted.earlier = coalesce(linked.links, 0) as added
    from (select *, rank() over (partition by id order by attribute) - 1 as earlier from admitted) as admitted
    left join (
        select admitted.id, other_value as value, count(*) as links
        from admitted
        join {{ connections }} as connections on connections.value = admitted.value
        where other_attribute > admitted.attribute and other_attribute in ({{ attributes | join(", ") }})
        group by admitted.id, other_value
    ) as linked on linked.id = admitted.id and linked.value = admitted.value
),

grown as (
    select array_sort(array_agg(value) filter (where added)) as members, bool_and(added) as maximal
    from (select id, value, true as added from members union all select * from judged) as every_value
    group by id
    union all
    select members, maximal from {{ candidates }} where maximal
)

select members, bool_or(maximal) as maximal from grown group by members
