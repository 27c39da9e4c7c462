-- The first row that does not have the header's number of fields.
select sqlmine_file, sqlmine_start, sqlmine_ragged
from {{ staged }}
where sqlmine_ragged is not null
order by sqlmine_file, sqlmine_row
limit 1
