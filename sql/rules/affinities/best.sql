-- The findings of each segment, best first.
-- One row: (segment, codes, count, expected, strength, adjusted_p, place).
with ranked as (
    select *, row_number() over (partition by segment order by strength desc, count desc, codes) as place
    from {{ findings }}
)

select * from ranked{{ " where place <= %d" % top if top else "" }}
