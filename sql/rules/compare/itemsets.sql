{% from "macros/common.sql" import also %}
{% for period in periods.values() %}
select items{{ also(by) }} from {{ period.itemsets }}{{ " union all" if not loop.last else "" }}
{% endfor %}
