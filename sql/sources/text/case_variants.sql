{% set plain = "abcdefghijklmnopqrstuvwxyz0123456789  " %}
{% set wide = "ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ０１２３４５６７８９\u3000\u00a0" %}
{% set is_unusual = "value like '%.' or bit_length(value) > 8 * length(value)" %}
-- For each field, an example of values that look alike, and how many do. They differ only in letter case,
-- in the width of their letters, in the kind of a space, or in a final full stop.
with labels as (
    select distinct field, value
    from {{ values | nest }} as field_values
    where field in (
        -- Keys are many, and mostly all in one case.
        select field from {{ values | nest(2) }} as field_values
        where field in ({{ fields | join(", ") }})
        group by field
        having (bool_or(value <> lower(value)) and bool_or(value <> upper(value))) or bool_or({{ is_unusual }})
    )
)

select field, min_by(one, one), min_by(other, one), sum(spellings)
from (
    select field, min(value) as one, max(value) as other, count(*) as spellings
    from labels
    group by field, case
        when {{ is_unusual }}
        then translate(lower({{ db.without("value", "[.]$") }}), {{ wide | literal }}, {{ plain | literal }})
        else lower(value)
    end
    having count(*) > 1
) as variants
group by field
order by field
