-- The similarity of every two values that have any, each pair once, with twins put back.
with similarities as (
    {%+ filter nest %}{% include "clusters/summaries/similarities.sql" %}{% endfilter %}

),

named as (
    select twins.leader, domains.name, domains.label
    from {{ twins }} as twins
    join {{ domains }} as domains on domains.value = twins.value
)

select
    a.name as attribute,
    others.name as through,
    least(a.label, b.label) as left_value,
    greatest(a.label, b.label) as right_value,
    similarities.similarity
from similarities
join named as a on a.leader = similarities.left_value
join named as b on b.leader = similarities.right_value and b.name = a.name
join (select distinct attribute, name from {{ domains }}) as others on others.attribute = similarities.through
where a.leader < b.leader or a.label < b.label
order by 1, 2, 5 desc, 3, 4
