-- Several generators can have one closure.
-- One row: (segment, codes, length, count{{ ", weight" if weighted else "" }}).
select distinct segment, codes, cast({{ db.length("codes") }} as int) as length, count{{ ", weight" if weighted else "" }}
from (
{% for table in closures %}
    select * from {{ table }}{{ " union all" if not loop.last else "" }}
{% endfor %}
) as closures
where {{ db.length("codes") }} > 0
