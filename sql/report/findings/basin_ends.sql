-- In each basin, the heaviest values of either sign.
select sqlmine_number
from (
    select sqlmine_number, basin, weight, row_number() over (partition by basin, sign(weight) order by abs(weight) desc, sqlmine_number) as place
    from {{ rows | nest }} as weights
    where weight <> 0
) as ranked
where place <= {{ each }}
order by basin, abs(weight) desc, sqlmine_number
limit {{ most }}
