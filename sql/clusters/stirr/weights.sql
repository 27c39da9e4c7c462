{% from "macros/common.sql" import also %}
-- Within each attribute, every basin is made orthogonal to those before it (Gram-Schmidt) and
-- scaled to length 1. A basin with nothing left is all zeros.
-- One row: (value, attribute, w1, w2, ...).
with unit_0 as (
    select
    {% for w in basins | map(attribute="name") %}
        coalesce({{ w }} / nullif(max(abs({{ w }})) over (partition by attribute), 0), 0) as {{ w }},
    {% endfor %}
        value, attribute
    from {{ weights }}
),
{% for basin in basins %}
{% set w = basin.name %}

rest_{{ loop.index }} as (
    select
        value, attribute{{ also(basin.others) }},
        {{ w }}{% for earlier in basin.earlier %} - {{ earlier }} * sum({{ w }} * {{ earlier }}) over (partition by attribute){% endfor %} as {{ w }}
    from unit_{{ loop.index0 }}
),

unit_{{ loop.index }} as (
    select
        value, attribute{{ also(basin.others) }},
        case
            when sum({{ w }} * {{ w }}) over (partition by attribute) > 1e-18
            then {{ w }} / sqrt(sum({{ w }} * {{ w }}) over (partition by attribute))
            else 0
        end as {{ w }}
    from rest_{{ loop.index }}
){{ "," if not loop.last else "" }}
{% endfor %}

select value, attribute{{ also(basins | map(attribute="name")) }}
from unit_{{ basins | length }}
