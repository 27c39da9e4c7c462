-- The rows that have a value of every side of a segment's region.
select cells.row_id, members.candidate
from {{ cells | nest(0) }} as cells
join (
    select candidate, width, {{ db.explode("members") }} as value
    from (select *, count(*) over (partition by candidate) as width from {{ sides }}) as sides
) as members on members.value = cells.value
group by cells.row_id, members.candidate, members.width
having count(*) = members.width
