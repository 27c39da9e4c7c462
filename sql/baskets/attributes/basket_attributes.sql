{% from "macros/common.sql" import also %}
{% set basket = (entries.keys | list + entries.by | list) | join(", ") %}
-- The attributes of each basket.
-- One row: ({{ basket }}{{ also(columns) }}{{ also(amounts) }}).
select {{ basket }}{{ also(columns) }}{% for name in amounts %}, min({{ name }}) as {{ name }}{% endfor %}

from {{ entries.rows | nest(0) }} as entries
group by {{ basket }}{{ also(columns) }}
