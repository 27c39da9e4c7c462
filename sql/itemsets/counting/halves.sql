{% from "macros/common.sql" import also %}
-- As two halves, the baskets get two threads.
select segment, items{{ also(baskets.amounts) }} from {{ baskets }} where {{ db.row_id() }} % 2 = 0
union all
select segment, items{{ also(baskets.amounts) }} from {{ baskets }} where {{ db.row_id() }} % 2 = 1
