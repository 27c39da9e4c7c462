{% from "plain/macros.sql" import at_least, equal, named, of, only_matches %}
{% set join = dialect.join %}
{% set subject = "association rules" %}
{% set double = dialect.double %}
{% include "plain/header.sql" %}

{% include "plain/entries.sql" %}

{% include "plain/levels.sql" %}

-- Rules: each item of a frequent itemset is the consequent in turn, and the others are the antecedent.
{{ cte.splits }} as (
{% for k in levels[1:] | reverse %}
{% for consequent in items[:k] | reverse %}
{% set others = items[:k] | reject("eq", consequent) | list + ["null"] * (levels[-1] - k) %}
{% if k == levels[-1] and loop.first %}
    select {{ named(segment + others + [consequent], segment + antecedent + ["consequent"]) }}, count from {{ cte.frequent[k] }}
{% else %}
    union all select {{ (segment + others + [consequent]) | join(", ") }}, count from {{ cte.frequent[k] }}
{% endif %}
{% endfor %}
{% endfor %}
),
-- Both sides of a rule are frequent, so their counts are known.
{{ cte.rules }} as {{ "materialized " if join == "full join" else "" }}(
    select s.*, {% if antecedent | length > 1 %}coalesce({% for k in levels[:-1] | reverse %}a{{ k }}.count{{ ", " if not loop.last else "" }}{% endfor %}){% else %}a1.count{% endif %} as antecedent_count, c.count as consequent_count, {{ of("t", ["baskets"] + by) }}
    from {{ cte.splits }} as s
{% for k in levels[:-1] | reverse %}
    {{ "left join" if k > 1 and join != "full join" else join }} {{ cte.frequent[k] }} as a{{ k }} on {{ equal("a%d" % k, "s", segment + items[:k], segment + antecedent[:k]) }}
{% endfor %}
    {{ join }} {{ cte.frequent[1] }} as c on {{ equal("c", "s", segment + ["item_1"], segment + ["consequent"]) }}
    {{ "%s %s as t on t.segment = s.segment" % (join, cte.totals) if by else "cross join %s as t" % cte.totals }}{{ only_matches(dialect, ["s.consequent"]) }}
)

-- The rules with a confidence of at least {{ confidence }}{{ " and a lift of at least %s" % lift if lift else "" }}, compared in whole numbers.
select {% for column in source.by %}{{ by[loop.index0] }} as {{ column.public | verbatim }}, {% endfor %}{{ antecedent | join(", ") }}, consequent, count, antecedent_count, consequent_count, baskets,
    cast(count as {{ double }}) / baskets as support,
    cast(count as {{ double }}) / antecedent_count as confidence,
    cast(count as {{ double }}) * baskets / (cast(antecedent_count as {{ double }}) * consequent_count) as lift
from {{ cte.rules }} as r
where {{ at_least(["count"], ["antecedent_count"], confidence, dialect.wide) }}
{% if lift %}
    and {{ at_least(["count", "baskets"], ["antecedent_count", "consequent_count"], lift, dialect.wide) }}
{% endif %}
order by {{ "r.segment, " if by else "" }}confidence desc, lift desc, count desc, {% for name in antecedent %}{{ name }}{{ dialect.nulls("first") if not loop.first else "" }}, {% endfor %}consequent
