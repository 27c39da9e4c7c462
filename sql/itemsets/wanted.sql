{% from "inputs/macros.sql" import is_one_of %}
-- The codes of the items that the constraints name.
-- One row: (segment, {{ lists | join(", ") }}).
select
    segment{% for name, items in lists.items() %},
    coalesce(array_agg(code) filter (where code is not null and {{ is_one_of("value", items) }}), {{ db.empty_list("int") }}) as {{ name }}{% endfor %}

from {{ dictionary }}
group by segment
