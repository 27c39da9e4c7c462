{% for name in names %}
drop table if exists {{ "temp.main." if temporary else "" }}{{ name }};
{% endfor %}
