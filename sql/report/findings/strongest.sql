-- The strongest sets, with the segments taking turns. One that is found in several is listed for its best.
-- One row: (id, segments).
with ranked as (
    select
        *,
        row_number() over (partition by codes order by strength desc, id) as place,
        count(*) over (partition by codes) as segments
    from {{ found | nest }} as found
),

turns as (
    select *, row_number() over (partition by segment order by strength desc, id) as turn
    from ranked
    where place = 1
)

select id, segments from turns order by turn, strength desc, id limit {{ most }}
