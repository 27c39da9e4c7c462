{% from "macros/common.sql" import label %}
select item, count(*) over () as unknown
from (
    select distinct {{ label("entries.item", entries.item_type) }} as item
    from {{ entries.rows | nest }} as entries
    anti join {{ known | nest }} as known on known.value = entries.item
    where entries.item is not null
) as items
order by item
limit {{ most }}
