{% for name, value in values.items() %}
{{ "reset session %s" % name if value is none else "set session %s = %s" % (name, value | literal) }};
{% endfor %}
