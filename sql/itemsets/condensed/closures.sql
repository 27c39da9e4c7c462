{% from "macros/common.sql" import also %}
-- A generator's closure adds every item that leaves its count unchanged.
{% if kind == "maximal" %}
-- It is maximal if no other item extends the generator.
{% endif %}
-- One row: (segment, codes, count{{ also(mass.extra) }}).
with extended as (
    select
        generators.id,
        array_agg(extensions.item) filter (where extensions.count = generators.count) as implied,
        bool_or(extensions.count < generators.count) as can_grow
    from {{ generators | nest }} as generators
    join {{ extensions }} as extensions on extensions.generator = generators.id
    group by generators.id
)

select
    generators.segment,
    {{ db.descending("concat(generators.codes, coalesce(extended.implied, %s))" % db.empty_list("int")) }} as codes,
    generators.count{{ also(mass.extra, "generators") }}
from {{ generators | nest(0) }} as generators
left join extended on extended.id = generators.id
{% if kind == "maximal" %}
where extended.can_grow is not true
{% endif %}
