{% from "macros/common.sql" import label %}
-- The commonest values of a column.
-- One row: (value, its name, rows).
with tally as (
    select value, count(*) as rows
    from (select {{ db.explode(column) if is_list else column }} as value from {{ table }} as result) as entries
    group by value
)

{% if names is none %}
select value, value as name, rows from tally
{% else %}
select value, coalesce(names.name, {{ label("value", names.item_type) }}) as name, rows
from tally
left join {{ names.table }} as names on names.item = tally.value
{% endif %}
order by rows desc, value nulls last
limit {{ most }}
