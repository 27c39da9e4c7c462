-- The baskets of each segment that has rules.
select
    segments.segment,
    count(baskets.segment) as baskets{% if mass.extra %},
    coalesce(sum(weight), 0) as weight,
    count(baskets.segment) filter (where weight is null) as bad_weights{% endif %}

from {{ segments }} as segments
left join {{ baskets }} as baskets on baskets.segment = segments.segment
group by segments.segment
