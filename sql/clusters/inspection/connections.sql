{% from "clusters/summaries/both_ways.sql" import both_ways %}
-- The strongly connected pairs of values, both ways round.
select
    a.name as attribute,
    a.label as value,
    b.name as other_attribute,
    b.label as other_value,
    pairs.together as count,
    pairs.expected,
    pairs.together / pairs.expected as lift
from (
    {{ both_ways(pairs, ["together", "expected"]) | nest }}
) as pairs
join {{ domains }} as a on a.value = pairs.value
join {{ domains }} as b on b.value = pairs.other_value
order by a.value, b.value
