-- How many rows the next intersection join makes.
select coalesce(sum(evens * odds), 0)
from (
    select count_if(lane % 2 = 0) as evens, count_if(lane % 2 = 1) as odds
    from (select lane, {{ db.explode("members") }} as value from {{ projections }}) as members
    group by value, {{ db.divide("lane", 2) }}
) as meetings
