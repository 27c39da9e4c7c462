-- The steps above were fitted to the data: their number, and the sizes written into them, come
-- from these figures. So the figures must come out as they did then.
select 'The data has changed since this script was fitted to it. Run sqlmine again; '
    || 'a dry run writes a script for itemsets or rules that suits any data.' as problem
from (
{% for table in tables %}
    select 1 from {{ table }} having count(*) <> {{ table.rows }}{{ " union all" if changes or not loop.last else "" }}
{% endfor %}
{% for select in changes %}
    {{ select | nest }}{{ "\n    union all" if not loop.last else "" }}
{% endfor %}
) as differences
