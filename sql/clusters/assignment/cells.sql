{% for alias, name in names.items() %}
select row_id, {{ name | literal }} as attribute, {{ alias }} as value from {{ kinds }}{{ " union all" if not loop.last else "" }}
{% endfor %}
