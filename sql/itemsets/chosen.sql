{% from "macros/itemsets.sql" import is_wanted %}
select found.*
from (
    {{ found | nest }}
) as found
{% if wanted is not none %}
join {{ wanted }} as wanted on wanted.segment = found.segment
{% endif %}
where found.length >= {{ min_length }}{% if wanted is not none %} and {{ is_wanted("found.codes", constraints) | trim }}{% endif %}
