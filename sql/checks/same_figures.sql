{% from "checks/changed.sql" import changed %}
{% macro figure(value) %}{{ "cast('%r' as double)" % value if value is float else value | literal }}{% endmacro %}
-- Later steps were written for the figures that this SELECT gave, so it must give them again.
select {{ changed() }} as problem
from (
{% if rows %}
    select *, 1 from (
        {{ select | nest(2) }}
    ) as now
    union all
    values {% for row in rows %}({% for value in row %}{{ figure(value) }}, {% endfor %}-1){{ ", " if not loop.last else "" }}{% endfor %}

) as figures ({% for is_float in floats %}figure_{{ loop.index }}, {% endfor %}side)
group by {% for is_float in floats %}{{ ("round(figure_%d, 6)" if is_float else "figure_%d") % loop.index }}{{ ", " if not loop.last else "" }}{% endfor %}

having sum(side) <> 0
{% else %}
    {{ select | nest }}
) as now
{% endif %}
