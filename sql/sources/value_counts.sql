{% from "sources/weight.sql" import rows_in_group %}
{% import "times.sql" as times %}
{% from "macros/common.sql" import label %}
-- How often each value of each column occurs. NULL is no value. Integers are grouped as they are,
-- which is faster than as text.
-- One row: (position, value, frequency).
{% if rows.select is defined %}
with source as {{ db.unstored() }}{{ rows }}

{% endif %}
{% for column, type, is_integer in columns %}
{# As text, a float would have two zeros, and a FLOAT would lose digits that its label has. #}
{% set key = column if is_integer or type in ("DOUBLE", "FLOAT") or type in times.zoned_types else "cast(%s as string)" % column %}
select {{ loop.index }} as position, {{ label("held", type) }} as value, frequency
from (
    select {{ key }} as held, {{ rows_in_group(carried) }} as frequency
    from {{ "source" if rows.select is defined else rows ~ " as source" }}
    where {{ key }} is not null
    group by {{ key }}
) as counted
{% if not loop.last %}
union all
{% endif %}
{% endfor %}
