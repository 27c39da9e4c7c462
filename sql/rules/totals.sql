-- The baskets of each segment that has rules.
select
    segments.segment,
    {{ "cast(coalesce(sum(copies), 0) as bigint)" if baskets.merged else "count(baskets.segment)" }} as baskets{% if mass.extra %},
    coalesce(sum(weight{{ " * copies" if baskets.merged else "" }}), 0) as weight,
    coalesce(sum({{ "copies" if baskets.merged else 1 }}) filter (where baskets.segment is not null and weight is null), 0) as bad_weights{% endif %}

from {{ segments }} as segments
left join {{ baskets }} as baskets on baskets.segment = segments.segment
group by segments.segment
