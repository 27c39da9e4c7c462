-- The {{ most }} regions to go on with: first each value's widest region, then each value's second
-- widest, and so on, so that no part of the table crowds out another.
-- One row: (members).
with ranked as (
    select members, row_number() over (partition by value order by {{ db.length("members") }} desc, members) as place
    from (select members, {{ db.explode("members") }} as value from {{ regions }}) as members
)

select members
from ranked
group by members
order by min(place), {{ db.length("members") }} desc, members
limit {{ most }}
