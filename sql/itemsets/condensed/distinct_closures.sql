{% from "macros/common.sql" import also %}
-- Several generators can have one closure.
-- One row: (segment, codes, length, count{{ also(mass.extra) }}).
select distinct segment, codes, cast({{ db.length("codes") }} as int) as length, count{{ also(mass.extra) }}
from (
{% for table in closures %}
    select segment, codes, count{{ also(mass.extra) }} from {{ table }}{{ " union all" if not loop.last else "" }}
{% endfor %}
) as closures
where {{ db.length("codes") }} > 0
