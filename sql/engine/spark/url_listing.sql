{% set place = (url.path ~ url.query) | identifier %}
-- Spark passes over a subfolder that is no partition.
select path || ' may hold data, but Spark would not read it; name the files with a glob, or pass a DataFrame.' as problem
from (
    select path from binaryFile.{{ place }} with ('recursiveFileLookup' = 'true')
    except
    select path from binaryFile.{{ place }}
) as unread
order by problem
limit 1
