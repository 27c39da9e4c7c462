-- The classes that got any rows. They are the segments, numbered from the largest.
-- One row: (cluster, candidate, frequency, prior, lifts), where the candidate is the class.
select
    cast(row_number() over (order by frequency desc, prior desc) as int) as cluster,
    class as candidate, frequency, prior, lifts
from (
    select class, cast(sum(weight) as bigint) as frequency
    from {{ members }} as members
    join {{ tuples }} as tuples on tuples.{{ db.row_id() }} = members.row_id
    group by class
) as sizes
join {{ model }} as model using (class)
