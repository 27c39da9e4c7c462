{# Each value with its text, and with the text that it has when it is read as the type `read_as`. #}
{% from "macros/common.sql" import label %}
{% set text = label("value", type) %}
{% set read = "try_cast(value as %s)" % read_as %}
select
    scope, value, {{ text }} as text,
{% if not read_as %}
    {{ text }} as reading
{% elif read_as == "FLOAT" %}
    case when {{ read }} = value then {{ label(read, read_as) }} else {{ text }} end as reading
{% else %}
    coalesce({{ label(read, read_as) }}, {{ text }}) as reading
{% endif %}
from {{ rows | nest(0) }} as listed
where value is not null
