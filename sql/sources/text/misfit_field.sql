-- A value that does not fit the type that the first lines of its column had.
select {{ ('In %s, "%s" is read as %s, but it holds "' % (option("where"), column, type)) | literal }} || {{ field }}
    || {{ ('"; mend that cell, or compare the column as text, or load the file into a table.') | literal }} as problem
from {{ staged }}
where {{ field }} is not null and not ({{ db.matches(field, pattern) }} and try_cast({{ field }} as {{ type }}) is not null)
order by problem
limit 1
