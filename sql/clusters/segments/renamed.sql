-- The segments under their new names.
select
{% for column in columns if column != "segment" %}
    {{ column | identifier }},
{% endfor %}
    case cluster
{% for number, name in names.items() %}
        when {{ number }} then {{ name | literal }}
{% endfor %}
    end as segment
from {{ segments }}
