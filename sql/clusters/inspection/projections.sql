-- The cluster projections, with twins put back. The support of one is the number of values of other
-- attributes that are strongly connected to all of it.
with projections as (
    select members from {{ projections }}
{% if regions is defined %}
    union
    -- Synthesis also arrives at sides that no small set distinguishes.
    select array_sort(array_agg(twins.value))
    from (select {{ db.row_id() }} as id, {{ db.explode("members") }} as value from {{ db.with_row_id(regions, "members") }}) as members
    join {{ twins }} as twins on twins.value = members.value
    group by members.id, twins.attribute
{% endif %}
),

members as (
    select id, {{ db.length("members") }} as size, {{ db.explode("members") }} as leader
    from (select members, row_number() over (order by members) as id from projections) as numbered
),

supports as (
    select id, cast(sum(other_twins) as bigint) as support
    from (
        select members.id, connections.other_twins
        from members
        join {{ connections }} as connections on connections.value = members.leader
        group by members.id, members.size, connections.other_value, connections.other_twins
        having count(*) = members.size
    ) as neighbours
    group by id
)

select domains.name as attribute, array_sort(array_agg(domains.label)) as members, count(*) as size, supports.support
from members
join supports on supports.id = members.id
join {{ twins }} as twins on twins.leader = members.leader
join {{ domains }} as domains on domains.value = twins.value
group by members.id, domains.name, supports.support
order by 1, 4 desc, 2
