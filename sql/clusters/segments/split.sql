-- A class got no rows. It takes those that have one value from another class: the value that parts
-- a class into the two largest pieces.
-- One row: (row_id, class).
with counts as (
    select class, value, sum(weight) as n
    from {{ cells }} as cells
    join {{ members }} as members using (row_id)
    group by class, value
),

cut as (
    select class as parted, value
    from (select *, max(n) over (partition by class) as class_size from counts) as sized
    where n < class_size
    order by least(n, class_size - n) desc, class, value
    limit 1
),

empty as (
    select min(class) as class from {{ model }} as model anti join {{ segments }} as segments on segments.candidate = model.class
)

select members.row_id, case when members.class = moved.parted then empty.class else members.class end as class
from {{ members }} as members
left join (select row_id, parted from {{ cells }} as cells join cut using (value)) as moved on moved.row_id = members.row_id
cross join empty
