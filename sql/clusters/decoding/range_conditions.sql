{# From a bin's label, x, to the text of its condition. #}
case x
{% for label, condition in conditions.items() %}
    when {{ label | literal }} then {{ condition | literal }}
{% endfor %}
end
