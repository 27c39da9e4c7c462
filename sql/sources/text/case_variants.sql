-- For each field, an example of values that differ only in letter case, and how many do.
select field, min_by(one, one), min_by(other, one), sum(spellings)
from (
    select field, min(value) as one, max(value) as other, count(*) as spellings
    from (select distinct field, value from {{ values | nest }} as field_values where field in ({{ fields | join(", ") }})) as labels
    group by field, lower(value)
    having count(*) > 1
) as variants
group by field
order by field
