{% from "macros/itemsets.sql" import number_of %}
-- The totals and thresholds of a sample of one basket in {{ one_in }}, roughly.
select
    segment{% for column in mass.extra %},
    {{ db.wide_divide(column, one_in) }} as {{ column }},
    {{ db.wide_divide("min_" ~ column, one_in) }} as min_{{ column }}{% endfor %},
    greatest({{ db.divide("baskets", one_in) }}, (select {{ number_of(baskets) }} from {{ baskets }})) as baskets,
    greatest({{ db.divide("min_count", one_in) }}, {{ least }}) as min_count
from {{ thresholds }}
