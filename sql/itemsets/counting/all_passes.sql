{% from "macros/common.sql" import also %}
{% for table in passes %}
select segment, a, b, count{{ also(mass.extra) }} from {{ table }}{{ " union all" if not loop.last else "" }}
{% endfor %}
