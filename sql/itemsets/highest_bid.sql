{% set mass, total = ("weight", "weight") if weighted else ("count", "baskets") %}
-- The top itemsets need {{ items }} frequent items or more, so no higher share can give them all.
select max(cast(greatest(ranked.{{ mass }}, segments.min_{{ mass }}) as double) / nullif(cast(segments.{{ total }} as double), 0))
from (
    select segment, {{ mass }}, row_number() over (partition by segment order by {{ mass }} desc) as place
    from {{ item_counts }}
) as ranked
join {{ segments }} as segments on segments.segment = ranked.segment
where ranked.place = {{ items }}
