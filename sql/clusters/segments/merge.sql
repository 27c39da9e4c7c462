{% from "clusters/segments/classes.sql" import x_ln_x %}
{% macro loss(a, b) %}round({{ x_ln_x(a) }} + {{ x_ln_x(b) }} - {{ x_ln_x("(%s + %s)" % (a, b)) }}){% endmacro %}
-- From {{ level + 1 }} classes to {{ level }}: the two whose merging loses least likelihood become class {{ merged }}.
-- One row: (k, class, value, attribute, share, n), for every number of classes so far.
with classes as (select class, value, attribute, share, n from {{ hierarchy }} where k = {{ level + 1 }}),

by_attribute as (
    select
        a.class as one, b.class as other,
        sum({{ loss("a.n", "b.n") }})
            - sign(a.attribute) * {{ loss("sum(a.n)", "sum(b.n)") }} as loss
    from classes as a
    join classes as b on b.value = a.value and b.class > a.class
    group by a.class, b.class, a.attribute
),

cheapest as (select one, other from by_attribute group by one, other order by sum(loss), one, other limit 1)

select k, class, value, attribute, share, n from {{ hierarchy }}
union all
select {{ level }}, case when class in (one, other) then {{ merged }} else class end, value, attribute, share, sum(n)
from classes
cross join cheapest
group by 2, value, attribute, share
