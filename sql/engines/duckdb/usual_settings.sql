-- Other values of these settings would change what the steps mean.
select error('Run RESET ' || name || ' before this script.') as problem
from (values {% for name, usual in settings.items() %}{{ "\n    " if loop.index0 % 3 == 0 else " " }}('{{ name }}', '{{ usual }}'){{ "," if not loop.last else "\n" }}{% endfor %}) as usual (name, value)
anti join (select lower(name) as name, value from duckdb_settings()) as now using (name, value)
