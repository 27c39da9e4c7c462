{% set twins = "(select * from %s where attribute = %d and place <= %d)" % (connected, attribute, top) %}
{% set connections = "(select * from %s where value in (select leader from %s as shown))" % (connections, twins) %}
{% set attributes = [attribute] %}
-- The similarity of an attribute's commonest values, summed over the other attributes. Each value
-- is also listed with itself, so that one like no other is still shown.
-- One row: (left_value, right_value, similarity).
select left_value, right_value, cast(sum(similarity) as bigint)
from (
    {% filter nest %}{% include "clusters/inspection/similarities.sql" %}{% endfilter %}

) as pairs
group by left_value, right_value
union all
select label, label, 0 from {{ twins }} as shown
order by 1, 2
