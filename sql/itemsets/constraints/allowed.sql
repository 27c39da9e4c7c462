{% from "itemsets/constraints/has_included.sql" import has_included %}
{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import shared %}
select found.segment, found.codes, found.length, found.count{{ also(mass.extra, "found") }}
from {{ itemsets | nest(0) }} as found
{% if wanted is not none %}
join {{ wanted }} as wanted on wanted.segment = found.segment
{% endif %}
where found.length >= {{ min_length }}
{% if constraints.include %}
    and {{ has_included(constraints.include, "found.codes") }}
{% endif %}
{% if constraints.exclude %}
    and {{ shared("found.codes", "wanted.excluded") }} = 0
{% endif %}
