{% from "macros/common.sql" import also, where %}
{% from "macros/itemsets.sql" import tally %}
{% set kept = also(keys + baskets.amounts) %}
-- The remainders change no value; they tell the optimizer how few counters there can be.
with entries as (
    select {{ db.explode("items") }} as a, items{{ also(keys) ~ ", cast(weight as bigint) as weight" if small_weights else kept }}
    from {{ rows | nest }} as baskets
    where {{ db.length("items") }} > 1
),

firsts as (
    select a % {{ db.code(codes + 1, codes) }} as a, items{{ kept }} from entries
),

pairs as (
    select a, {{ db.explode("items") }} as b{{ kept }} from firsts{{ where(conditions) }}
)

select {% for key in keys %}{{ key }}, {% endfor %}a, b % {{ db.code(last_first or codes, codes) }} as b, {{ tally(baskets) }}
from pairs
where a > b
group by all
