{% from "sources/weight.sql" import rows_in_group %}
select coalesce({{ rows_in_group(carried) }}, 0) from {{ rows | nest(0) }} as source
