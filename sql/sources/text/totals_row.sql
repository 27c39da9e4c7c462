-- A file's last row, if it starts with a word like "Total" that starts no other row.
select 'The last row of ' || sqlmine_file || ' starts with "' || trim(sqlmine_start)
    || {{ ('" and looks like a totals row; remove it, leave it out with %s, or pass %s if it is data.' % (option("where"), option("as_is", true))) | literal }} as problem
from {{ rows }}
where (sqlmine_file, sqlmine_row) in (
    select sqlmine_file, max(sqlmine_row)
    from {{ staged }}
    group by sqlmine_file
    having max(sqlmine_row) = min(sqlmine_row) filter (where {{ db.matches("sqlmine_start", label) }})
){% if where %} and (
    {{ where | verbatim }}
){% endif %}

order by problem
limit 1
