{% from "macros/common.sql" import also %}
{% from "sources/weight.sql" import rows_in_group %}
{# The remainder changes no value; it tells the optimizer how few counters there can be. #}
{% set other = "%s %% %s" % (db.code("other", domains.rows), db.code(domains.rows + 1, domains.rows)) %}
with supports (value, other_value, together) as (
{% for i, others in scans %}
{% if others | length == 1 %}
    select a{{ i }}, a{{ others[0] }}, {{ rows_in_group(carried) }} from {{ tuples }} group by a{{ i }}, a{{ others[0] }}
{% else %}
    select a{{ i }}, {{ other }}, {{ rows_in_group(carried) }}
    from (select a{{ i }}{{ also(carried) }}, {{ db.explode(db.list("a" ~ others | join(", a"))) }} as other from {{ tuples }}) as cells
    group by a{{ i }}, {{ other }}
{% endif %}
{% if not loop.last %}
    union all
{% endif %}
{% endfor %}
)
