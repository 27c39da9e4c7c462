-- The first row that does not fit the header.
select
    case sqlmine_ragged
        when 'renamed' then 'The header of ' || sqlmine_file || ' has changed since this script was written; write it again.'
        when 'header' then sqlmine_file || ' repeats its header among the rows; remove it, or name the joined files by a glob.'
        else 'The row of ' || sqlmine_file || ' that starts with "' || trim(sqlmine_start) || '" has ' || sqlmine_ragged
            || ' fields than the header; remove a footer or totals row, quote values that contain the separator, and close every quote.'
    end as problem
from {{ staged }}
where sqlmine_ragged is not null
order by sqlmine_file, sqlmine_row
limit 1
