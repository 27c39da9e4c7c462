-- Of each region and its versions with fewer sides, keep the one that tells most about many rows:
-- that with the highest gain times the square root of its rows.
-- One row: as for the clusters.
with ranked as (
    select
        clusters.candidate,
        row_number() over (
            partition by shorter.region order by own_gain * sqrt(frequency) desc, gain * sqrt(frequency) desc, shorter.sides desc
        ) as place
    from {{ shorter }} as shorter
    join {{ clusters }} as clusters on clusters.candidate = shorter.candidate
)

select clusters.*
from {{ clusters }} as clusters
where candidate in (select candidate from ranked where place = 1)
