{% from "macros/common.sql" import label %}
{% from "joins.sql" import planned_apart %}
{# An inner join is the faster for integers. For text it would first filter the scan, at twice the cost. #}
{% macro numbered(source, batch, done, waiting) %}
select
{% for column in carried %}
    source.{{ column }},
{% endfor %}
{% for attribute in done %}
    source.a{{ attribute.number }},
{% endfor %}
{% for attribute in waiting %}
    source.{{ attribute.alias }},
{% endfor %}
{% for attribute in batch %}
    d{{ attribute.number }}.value as a{{ attribute.number }}{{ "," if not loop.last else "" }}
{% else %}
    cast(null as int) as a1
{% endfor %}
from {{ source | nest(0) }} as source
{% for attribute in batch %}
{% set d = "d%d" % attribute.number %}
{{ "join" if attribute.is_integer and not attribute.has_nulls else "left join" }} (select value, {{ "whole_number" if attribute.is_integer else "label" }} from {{ domains }} where attribute = {{ attribute.number }}) as {{ d }}
{% if attribute.is_integer %}
    on {{ d }}.whole_number = source.{{ attribute.alias }}
{% else %}
    on {{ d }}.label = {{ label("source." ~ attribute.alias, attribute.coded_type) }}
{% endif %}
{% endfor %}
{% endmacro %}
{# The time to plan joins grows with the cube of their number, and Ctrl-C has to wait for it. #}
{% set width = 32 %}
-- The table with each value replaced by its number. Integers are looked up as they are, which is
-- faster than as text.
-- One row: ({% for column in carried %}{{ column }}, {% endfor %}a1, a2, ...), for each row.
{% for start in range(0, attributes | length or 1, width) %}
{% set select = numbered("first_%d" % start if start else rows, attributes[start:start + width], attributes[:start], attributes[start + width:]) %}
{% if loop.last %}
{{ select }}
{% else %}
{{ "with " if loop.first else "" }}first_{{ start + width }} as {{ planned_apart() }}(
    {{ select | nest }}
){{ "," if loop.revindex > 2 else "" }}

{% endif %}
{% endfor %}
