{% import "times.sql" as times %}
-- The ways of writing a date that fit every value of a column.
{% for at, layout in tried %}
select {{ at }} as position, {{ layout | literal }} as layout from {{ counts }} where position = {{ at }}
having bool_and({{ times.parsed("value", layout) }} is not null)
{% if not loop.last %}
union all
{% endif %}
{% endfor %}
