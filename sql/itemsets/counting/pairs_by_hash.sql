{% from "macros/common.sql" import also, where %}
{% from "macros/itemsets.sql" import tally %}
{% set kept = also(keys + baskets.amounts) %}
with firsts as (
    select {{ db.explode("items") }} as a, items{{ kept }}
    from {{ rows | nest }} as baskets
    where {{ db.length("items") }} > 1
),

pairs as (
    select a, {{ db.explode("items") }} as b{{ kept }} from firsts{{ where(conditions) }}
)

select a, b{{ also(keys) }}, {{ tally(baskets) }}
from pairs
where a > b
group by all
