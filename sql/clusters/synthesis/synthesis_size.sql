-- How many rows it takes to join the regions to the projections of attribute {{ attribute }}.
select coalesce(sum(reached.projections), 0)
from (select {{ db.explode("members") }} as value from {{ regions }}) as members
join (
    select other_value, count(*) as projections
    from {{ reach }}
    where attribute = {{ attribute }}
    group by other_value
) as reached on reached.other_value = members.value
