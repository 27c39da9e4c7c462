{% from "macros/common.sql" import share_of %}
{% set mass = "weight" if weighted else "count" %}
{% set guess = share_of("weight", share, wide=true) if weighted else "cast(%s as bigint)" % share_of("baskets", share) %}
-- A guess at the threshold of the top itemsets: {{ share }} of the {{ mass }} of all baskets.
{% if short is not none %}
-- Segments that have enough itemsets keep their last guess.
{% endif %}
select
    segment, baskets, {{ "weight, min_count, " if weighted else "" }}
{% if short is none %}
    greatest(min_{{ mass }}, {{ guess }}) as min_{{ mass }},
    min_{{ mass }} as lowest
from {{ segments }}
{% else %}
    case when short.itemsets is null then min_{{ mass }} else greatest(lowest, {{ guess }}) end as min_{{ mass }},
    lowest
from {{ segments }} as segments
left join {{ short }} as short using (segment)
{% endif %}
