-- A file's last row, if it starts with a word like "Total" that starts no other row.
with endings as (
    select
        sqlmine_file,
        max(sqlmine_row) as last_row,
        min(sqlmine_row) filter (where {{ db.matches("sqlmine_start", label) }}) as first_total
    from {{ staged }}
    group by sqlmine_file
)

select 'The last row of ' || kept.sqlmine_file || ' starts with "' || kept.sqlmine_start
    || '" and looks like a totals row; remove it, leave it out with where=, or pass as_is=True if it is data.' as problem
from (
    {{ rows | nest }}
) as kept
join endings
    on endings.sqlmine_file = kept.sqlmine_file
    and endings.last_row = kept.sqlmine_row
    and endings.first_total = kept.sqlmine_row
limit 1
