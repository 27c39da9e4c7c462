{% from "macros/common.sql" import label %}
-- How often each item has each name. A blank is no name.
-- One row: (item, name, uses).
select item, name, count(*) as uses
from (
    select item, {{ db.exact(db.tidy(label("name", type))) }} as name
    from {{ rows | nest }} as source
) as named
where item is not null and name is not null
group by item, name
