-- The itemsets that could be findings.
select segment, codes, count, sqlmine_number as id
from {{ rows | nest(0) }} as itemsets
where length between 2 and {{ longest }}
    and count >= {{ min_count }}
{% if min_customers %}
    and customers >= {{ min_customers }}
{% endif %}
