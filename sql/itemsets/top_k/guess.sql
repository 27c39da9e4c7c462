{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import share_of_mass %}
-- A guess at the threshold of the top itemsets: {{ share }} of the {{ mass.column }} of all baskets.
-- `lowest` is the threshold that was asked for, which no guess goes below.
select
    segment{{ also(mass.beside_minimum) }},
    greatest({{ mass.minimum }}, {{ share_of_mass(mass, share) }}) as {{ mass.minimum }},
    {{ mass.minimum }} as lowest
from {{ thresholds }}
