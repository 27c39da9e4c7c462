{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import share_of_mass %}
-- A lower guess for the segments with too few itemsets: {{ share }} of the {{ mass.column }} of all baskets.
select
    segment{{ also(mass.beside_minimum) }},
    case when short.itemsets is null then {{ mass.minimum }} else greatest(lowest, {{ share_of_mass(mass, share) }}) end as {{ mass.minimum }},
    lowest
from {{ thresholds }} as thresholds
left join {{ short }} as short using (segment)
