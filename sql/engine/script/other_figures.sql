{# Rows where `select` no longer gives `rows`: each row counts 1 if it is there now, and -1 if it was then. #}
{% macro figure(value) %}{{ "cast('%r' as double)" % value if value is float else value | literal }}{% endmacro %}
{% if rows %}
{% set names = "c" ~ range(1, floats | length + 1) | join(", c") %}
select 1
from (
    select {{ names }}, 1
    from (
        {{ select | nest(2) }}
    ) as now ({{ names }})
    union all
    values {% for row in rows %}({% for value in row %}{{ figure(value) }}, {% endfor %}-1){{ ", " if not loop.last else "" }}{% endfor %}

) as figures ({{ names }}, now_or_then)
group by {% for is_float in floats %}{{ ("round(c%d, 6)" if is_float else "c%d") % loop.index }}{{ ", " if not loop.last else "" }}{% endfor %}

having sum(now_or_then) <> 0
{% else %}
select 1
from (
    {{ select | nest }}
) as none_then
{% endif %}
