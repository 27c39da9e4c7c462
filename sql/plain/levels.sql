{% from "plain/macros.sql" import at_least, equal, of, only_matches %}
{% set join = dialect.join %}
{# Candidates are looked for as in AprioriTid, among each basket's frequent itemsets of the level before.
   Joined to the entries instead, they let a planner pair every candidate with every row of one of its items. #}
{% for k in levels %}
{% set own, prefix, last = items[:k], items[:k - 2], items[k - 2] %}
{% set found = cte.entries if k == 1 else cte.found[k] %}
{% set in_found = ["item"] if k == 1 else own %}

{% if k == 2 %}
-- Level 2. Join: any two frequent items are a candidate, so pair them within each basket.
{{ cte.found[2] }} as (
    select {{ of("a", segment + basket) }}, a.item_1, b.item_1 as item_2
    from {{ cte.kept[1] }} as a
    {{ join }} {{ cte.kept[1] }} as b on {{ equal("a", "b", segment + basket) }} and a.item_1 < b.item_1{{ only_matches(dialect, ["a.item_1", "b.item_1"]) }}
),
{% elif k > 2 %}
-- Level {{ k }}. Join: two frequent itemsets that differ only in their last item make a candidate.
{{ cte.joined[k] }} as (
    select {{ of("a", segment + own[:-1]) }}, b.{{ last }} as {{ own[-1] }}
    from {{ cte.frequent[k - 1] }} as a
    {{ join }} {{ cte.frequent[k - 1] }} as b on {{ equal("a", "b", segment + prefix) }} and a.{{ last }} < b.{{ last }}{{ only_matches(dialect, ["a.item_1", "b.item_1"]) }}
),
-- Prune: a candidate stays only if its other subset{{ "s" if k > 3 else "" }} of {{ k - 1 }} items {{ "are" if k > 3 else "is" }} frequent too.
{# From level 4 on, DuckDB would otherwise mix these joins with the next, and join on one item alone. #}
{{ cte.pruned[k] }} as {{ "materialized " if dialect.name == "duckdb" and k > 3 else "" }}(
    select {{ of("c", segment + own) }}
    from {{ cte.joined[k] }} as c
{% set subsets = numbered("s", k - 2) if k > 3 else ["s"] %}
{% for subset in subsets %}
{% set left_out = prefix[loop.index0] %}
    {{ join }} {{ cte.frequent[k - 1] }} as {{ subset }} on {{ equal(subset, "c", segment + own[:-1], segment + own | reject("eq", left_out) | list) }}{{ only_matches(dialect, ["c.item_1", subsets | join(".item_1, ") ~ ".item_1"]) if loop.last else "" }}
{% endfor %}
),
-- A basket holds a candidate if it holds the two itemsets that made it.
{{ cte.found[k] }} as (
    select {{ of("a", segment + basket) }}, {{ of("c", own) }}
    from {{ cte.kept[k - 1] }} as a
    {{ join }} {{ cte.kept[k - 1] }} as b on {{ equal("a", "b", segment + basket + prefix) }} and a.{{ last }} < b.{{ last }}
    {{ join }} {{ cte.pruned[k] }} as c on {{ equal("c", "a", segment + own[:-1]) }} and c.{{ own[-1] }} = b.{{ last }}{{ only_matches(dialect, ["a.item_1", "b.item_1", "c.item_1"]) }}
),
{% endif %}
{% if k == 1 %}
-- Level 1. Count: an item is frequent if it is in at least {% if support %}{{ support }} of the baskets{{ ", and in at least " if count > 1 else "" }}{% endif %}{% if count > 1 or not support %}{{ count }} basket{{ "s" if count > 1 else "" }}{% endif %}.
{% else %}
-- Count: the candidates that are in enough baskets are frequent.
{% endif %}
{{ cte.frequent[k] }} as (
{% if by and support %}
    select f.segment, {{ "item as item_1" if k == 1 else own | join(", ") }}, count(*) as count
    from {{ found }} as f
    {{ join }} {{ cte.totals }} as t on t.segment = f.segment{{ only_matches(dialect, ["f.segment"]) }}
    group by f.segment, {{ in_found | join(", ") }}, t.baskets
    having {{ at_least(["count(*)"], ["t.baskets"], support, dialect.wide) }}{{ " and count(*) >= %d" % count if count > 1 else "" }}
{% else %}
    select {{ (segment + (["item as item_1"] if k == 1 else own)) | join(", ") }}, count(*) as count
    from {{ found }}
    group by {{ (segment + in_found) | join(", ") }}
    having {{ at_least(["count(*)"], ["(select baskets from %s)" % cte.totals], support, dialect.wide) if support else "count(*) >= %d" % count }}
{% endif %}
),
{% if not loop.last %}
-- Each basket keeps only its frequent {{ "items" if k == 1 else "itemsets" }} for the next level.
{{ cte.kept[k] }} as (
    select {{ of("b", segment + basket) }}, {{ of("f", own) }}
    from {{ found }} as b
    {{ join }} {{ cte.frequent[k] }} as f on {{ equal("f", "b", segment + own, segment + in_found) }}{{ only_matches(dialect, ["b." ~ in_found[0], "f.item_1"]) }}
),
{% endif %}
{% endfor %}
