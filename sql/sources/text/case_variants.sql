-- For each field, an example of values that differ only in letter case, and how many do.
with labels as (
    select distinct field, value
    from {{ values | nest }} as field_values
    where field in (
        -- Keys are many, and mostly all in one case.
        select field from {{ values | nest(2) }} as field_values
        where field in ({{ fields | join(", ") }})
        group by field
        having bool_or(value <> lower(value)) and bool_or(value <> upper(value))
    )
)

select field, min_by(one, one), min_by(other, one), sum(spellings)
from (
    select field, min(value) as one, max(value) as other, count(*) as spellings
    from labels
    group by field, lower(value)
    having count(*) > 1
) as variants
group by field
order by field
