{% from "plain/macros.sql" import named, of, only_matches %}
{% set join = dialect.join %}
{% set subject = "frequent itemsets" %}
{% include "plain/header.sql" %}

{% include "plain/entries.sql" %}

{% include "plain/levels.sql" %}

-- All levels together. A shorter itemset has nulls for the items that it lacks.
{{ cte.itemsets }} as (
{% for k in levels | reverse %}
    {{ "union all " if not loop.first else "" }}select {{ named(segment + items[:k], segment + items) }}, {{ k }} as item_count, count from {{ cte.frequent[k] }}
{% endfor %}
)

select {% for column in source.by %}t.{{ by[loop.index0] }} as {{ column.public | verbatim }}, {% endfor %}{{ of("i", items) }}, i.count,
    cast(i.count as {{ dialect.double }}) / t.baskets as support
from {{ cte.itemsets }} as i
{% if by %}
{{ join }} {{ cte.totals }} as t on t.segment = i.segment{{ only_matches(dialect, ["i.segment"]) | replace("    ", "") }}
{% else %}
cross join {{ cte.totals }} as t
{% endif %}
order by {{ "i.segment, " if by else "" }}i.count desc, i.item_count, {{ of("i", items) }}
