-- Columns that DuckDB would rename.
select min(file_name) || ' has the columns "' || min(name) || '" and "' || max(name)
    || '", which SQL cannot tell apart; rename one, or pass a frame.' as problem
from parquet_schema([{{ patterns | map("literal") | join(", ") }}])
where name not in ('list', 'element')
group by file_name, lower(name)
having min(name) <> max(name)
order by problem
limit 1
