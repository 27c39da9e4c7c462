-- The rules that meet every bound on a measure.
select {{ columns | join(", ") }}
from {{ rules | nest(0) }} as rules
{% for name, least in minimums.items() %}
{{ "where" if loop.first else "    and" }} {{ name }} >= cast('{{ least }}' as double)
{% endfor %}
{% if max_p %}
{{ "    and" if minimums else "where" }} adjusted_p <= cast('{{ max_p }}' as double)
{% endif %}
