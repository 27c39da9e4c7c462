-- The columns of which nine values in ten are numbers, perhaps with a comma, and one that is not.
select position, min(value) filter (where try_cast(value as double) is null)
from {{ counts }}
where position in ({{ positions | join(", ") }})
group by position
having count(try_cast(replace(value, ',', '') as double)) >= 0.9 * count(*)
    and count(try_cast(value as double)) < count(*)
order by position
