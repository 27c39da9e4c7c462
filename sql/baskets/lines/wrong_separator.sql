-- Stop if most of the first lines hold another separator, while few hold this one.
-- Items may hold spaces, so a space is suspect only where no line is divided.
with lines as (
    select line from {{ lines | nest }} as source limit 1000
),

counts as (
    select
        other,
        count(*) as lines,
        count(*) filter (where contains(line, chr(10))) as divided,
        count(*) filter (where contains(line, other)) as holding
    from lines
    cross join (select {{ db.explode(db.list(others | map("literal") | join(", "))) }} as other) as separators
    group by other
)

select concat('The lines look divided by "', other, {{ ('", not "%s"; make the script again with that separator.' % sep) | literal }}) as problem
from counts
where holding * 2 >= lines and (divided = 0 or (other <> ' ' and divided * 4 < holding))
