{# Rows with one column in the known values' spelling and type. #}
{% from "macros/common.sql" import label %}
{% set own = "source." ~ column %}
select
{% for name in columns if name != column %}
    source.{{ name }},
{% endfor %}
{% if matches is none %}
    {{ label(own, type) }} as {{ column }}
{% elif keeps_unknown %}
    coalesce({{ label("matches.known", known_type) }}, {{ label(own, type) }}) as {{ column }}
{% else %}
    matches.known as {{ column }}
{% endif %}
from {{ rows | nest(0) }} as source
{% if matches is not none %}
left join {{ matches }} as matches on matches.value = {{ own }}
{% if not keeps_unknown and column != "item" %}
{# An unknown segment is not the segment NULL. #}
where matches.known is not null or {{ own }} is null
{% endif %}
{% endif %}
