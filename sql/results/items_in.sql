{% for column, is_list in columns.items() %}
select {{ db.explode(column) if is_list else column }} as item from {{ table }}{{ " union all" if not loop.last else "" }}
{% endfor %}
