{% from "macros/common.sql" import also %}
{% for length, table in levels.items() %}
select segment, codes, {{ length }} as length, count{{ also(mass.extra) }} from {{ table }}{{ " where count < bound" if only_generators else "" }}{{ " union all" if not loop.last else "" }}
{% endfor %}
