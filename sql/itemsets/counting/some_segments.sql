{% from "macros/common.sql" import also %}
-- The baskets of a few segments. As two halves, they get two threads.
select segment, items{{ also(baskets.amounts) }} from {{ baskets }} where segment between {{ first }} and {{ middle }}
union all
select segment, items{{ also(baskets.amounts) }} from {{ baskets }} where segment between {{ middle + 1 }} and {{ last }}
