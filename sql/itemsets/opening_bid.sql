{% from "inputs/macros.sql" import share_of %}
{% set mass = "weight" if weighted else "count" %}
-- A guess at the threshold of the top itemsets: {{ share }} of the {{ mass }} of all baskets.
select
    segment, baskets, {{ "weight, min_count, " if weighted else "" }}
    {%- if weighted %}greatest(min_weight, {{ share_of("weight", share, wide=true) }}){% else %}cast(greatest(min_count, {{ share_of("baskets", share) }}) as bigint){% endif %} as min_{{ mass }},
    min_{{ mass }} as lowest
from {{ segments }}
