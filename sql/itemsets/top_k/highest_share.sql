-- The top itemsets need {{ items }} frequent items or more, so no higher share can give them all.
select max(cast(greatest(ranked.{{ mass.column }}, segments.{{ mass.minimum }}) as double) / nullif(cast(segments.{{ mass.total }} as double), 0))
from (
    select segment, {{ mass.column }}, row_number() over (partition by segment order by {{ mass.column }} desc) as place
    from {{ item_counts }}
) as ranked
join {{ segments }} as segments on segments.segment = ranked.segment
where ranked.place = {{ items }}
