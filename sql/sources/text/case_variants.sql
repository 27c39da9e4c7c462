-- For each field, an example of values that differ only in letter case, and how many do.
{% for field in fields %}
select {{ loop.index0 }}, min_by(one, one), min_by(other, one), sum(spellings)
from (
    select min(value) as one, max(value) as other, count(*) as spellings
    from (select distinct {{ field }} as value from {{ rows | nest }} as source) as distinct_values
    group by lower(value)
    having count(*) > 1
) as variants
having count(*) > 0
{{ "union all" if not loop.last else "order by 1" }}
{% endfor %}
