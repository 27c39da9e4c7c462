{# A source's columns without its data, to try a condition on. #}
(select {% for name, type in types.items() %}cast(null as {{ db.type_name(type) }}) as {{ name | identifier }}{{ ", " if not loop.last else "" }}{% endfor %}) as nulls
