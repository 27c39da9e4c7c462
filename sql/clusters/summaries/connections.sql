{% from "clusters/summaries/both_ways.sql" import both_ways %}
-- The strong connections between leaders, in both directions.
-- One row: (attribute, value, other_attribute, other_value, other_twins).
select
    a.attribute,
    a.value,
    b.attribute as other_attribute,
    b.value as other_value,
    b.twins as other_twins
from (
    {{ both_ways(pairs) | nest }}
) as both_ways
join {{ twins }} as a on a.value = both_ways.value and a.value = a.leader
join {{ twins }} as b on b.value = both_ways.other_value and b.value = b.leader
