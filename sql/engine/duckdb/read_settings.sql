select {% for name in names %}cast(current_setting('{{ name }}') as varchar){{ ", " if not loop.last else "" }}{% endfor %}
