-- A candidate that is not maximal is dropped for the larger region, which is usually a candidate
-- already. An admitted value is added if it is connected to all those of earlier attributes; where
-- one is left over, the region has to be checked again.
-- One row: (members, unchecked).
with linked as (
    select admitted.candidate, other_value as value, count(*) as links
    from {{ admitted }} as admitted
    join {{ connections }} as connections on connections.value = admitted.value
    where other_attribute > admitted.attribute and other_attribute in ({{ attributes | join(", ") }})
    group by admitted.candidate, other_value
),

judged as (
    select candidate, value, earlier = coalesce(links, 0) as added
    from (select *, rank() over (partition by candidate order by attribute) - 1 as earlier from {{ admitted }}) as admitted
    left join linked using (candidate, value)
),

grown as (
    select array_sort(array_agg(value) filter (where added)) as members, not bool_and(added) as unchecked
    from (
        select {{ db.row_id() }} as candidate, {{ db.explode("members") }} as value, true as added from {{ candidates }}
        union all
        select candidate, value, added from judged
    ) as every_value
    group by candidate
)

select members, bool_and(unchecked) as unchecked from grown group by members
