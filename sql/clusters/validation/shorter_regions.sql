-- The first two sides of each region, its first three, and so on, are all candidates.
-- One row: (region, sides, candidate); equal candidates have one number.
with beginnings as (
    select ending.candidate as region, ending.place as sides, array_sort(flatten(array_agg(earlier.members))) as members
    from {{ sides }} as ending
    join {{ sides }} as earlier on earlier.candidate = ending.candidate and earlier.place <= ending.place
    where ending.place >= 2
    group by ending.candidate, ending.place
)

select region, sides, dense_rank() over (order by members) - 1 as candidate from beginnings
