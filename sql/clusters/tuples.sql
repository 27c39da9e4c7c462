-- The table with each value replaced by its number.
-- One row: (a1, a2, ...), for each row of the source.
select
{% for attribute in attributes %}
    d{{ attribute.number }}.value as a{{ attribute.number }}{{ "," if not loop.last else "" }}
{% else %}
    cast(null as int) as a1
{% endfor %}
from {{ rows }} as source
{% for attribute in attributes %}
{% set d, column = "d%d" % attribute.number, "source." ~ attribute.alias %}
left join (
    select value, {{ "try_cast(label as %s) as label" % attribute.integer_type if attribute.integer_type else "label" }} from {{ domains }} where attribute = {{ attribute.number }}
) as {{ d }} on {{ d }}.label = {{ column if attribute.integer_type else "cast(%s as string)" % column }}
{% endfor %}
