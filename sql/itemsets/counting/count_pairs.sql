{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import is_frequent, tally %}
{% set kept = also(["segment"] * baskets.segmented + baskets.amounts) %}
-- Count by hashing: every pair in every basket goes to its own counter.
{% if codes %}
-- The remainders change no value; they tell the optimizer how few counters there can be.
{% endif %}
-- One row: (segment, a, b, count{{ ", weight" if baskets.weighted else "" }}).
with firsts as (
    select {{ "a %% %s as a" % db.code(codes + 1, codes) if codes else "a" }}, items{{ kept }}
    from (
        select {{ db.explode("items") }} as a, items{{ kept }}
{% if segments %}
        from (
            -- As two halves, they get two threads.
            select * from {{ baskets }} where segment between {{ segments[0] }} and {{ segments | sum // 2 }}
            union all
            select * from {{ baskets }} where segment between {{ segments | sum // 2 + 1 }} and {{ segments[1] }}
        ) as baskets
{% else %}
        from {{ db.spread(baskets.table) }} as baskets
{% endif %}
        where {{ db.length("items") }} > 1
    ) as entries
),

pairs as (
    select a, {{ db.explode("items") }} as b{{ kept }}
    from firsts
{% if firsts %}
    where a between {{ firsts[0] }} and {{ firsts[1] }}
{% endif %}
{% if shares > 1 %}
    {{ "and" if firsts else "where" }} a % {{ shares }} = {{ share }}
{% endif %}
),

counted as (
    select {{ "segment, " if baskets.segmented else "" }}a, {{ "b %% %s as b" % db.code(firsts[1] if firsts else codes, codes) if codes else "b" }}, {{ tally(baskets) }}
    from pairs
    where a > b
    group by all
)

select thresholds.segment, counted.a, counted.b, counted.count{{ ", counted.weight" if baskets.weighted else "" }}
from counted
{% if baskets.segmented %}
join {{ thresholds }} as thresholds on thresholds.segment = counted.segment
{% else %}
cross join {{ thresholds }} as thresholds
{% endif %}
where {{ is_frequent("counted", baskets.weighted) }}
