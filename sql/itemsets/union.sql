{% for length, table in levels.items() %}
select segment, codes, {{ length }} as length, count{{ ", weight" if weighted else "" }} from {{ table }}{{ " union all" if not loop.last else "" }}
{% endfor %}
