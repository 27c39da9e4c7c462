-- A column that differs in every row is an id, and would be an item of every basket.
{% for alias, name in columns.items() %}
select {{ ('The column "%s" looks like an id; name the flag columns, or pass it as %s.' % (name, option("basket", name))) | literal }} as problem
from {{ rows | nest(0) }} as source
having count(*) > 3 and count(distinct {{ alias }}) = count(*)
{% if not loop.last %}
union all
{% endif %}
{% endfor %}
