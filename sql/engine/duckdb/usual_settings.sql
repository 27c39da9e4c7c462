-- Other values of these settings would change what the steps mean.
select 'Run RESET ' || name || ' before this script.' as problem
from (values
{% for row in settings.items() | batch(3) %}
    {%+ for name, usual in row %}('{{ name }}', '{{ usual }}'){{ ", " if not loop.last else "" }}{% endfor %}{{ "," if not loop.last else "" }}
{% endfor %}
) as usual (name, value)
anti join (select lower(name) as name, value from duckdb_settings()) as now using (name, value)
