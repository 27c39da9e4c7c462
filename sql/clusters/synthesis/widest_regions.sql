-- The {{ most }} regions to go on with: first each value's widest region, then each value's second
-- widest, and so on, so that no part of the table crowds out another.
-- One row: (members).
with numbered as (
    select members, row_number() over (order by {{ db.length("members") }} desc, members) as id from {{ regions }}
),

ranked as (
    select id, row_number() over (partition by value order by id) as place
    from (select id, {{ db.explode("members") }} as value from numbered) as members
)

select members
from numbered
semi join (select id from ranked group by id order by min(place), id limit {{ most }}) as kept using (id)
