{% from "inputs/macros.sql" import label %}
-- The table with each value replaced by its number. Integers are looked up as they are, which is
-- faster than as text.
-- One row: (a1, a2, ...), for each row of the source.
select
{% for attribute in attributes %}
    d{{ attribute.number }}.value as a{{ attribute.number }}{{ "," if not loop.last else "" }}
{% else %}
    cast(null as int) as a1
{% endfor %}
from {{ rows }} as source
{% for attribute in attributes %}
{% set d = "d%d" % attribute.number %}
{{ "left join" if attribute.has_nulls else "join" }} (select * from {{ domains }} where attribute = {{ attribute.number }}) as {{ d }}
{% if attribute.is_integer %}
    on {{ d }}.whole_number = source.{{ attribute.alias }}
{% else %}
    on {{ d }}.label = {{ label("source." ~ attribute.alias, attribute.coded_type) }}
{% endif %}
{% endfor %}
