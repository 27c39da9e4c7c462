-- A generator's closure adds every item that leaves its count unchanged.
{% if kind == "maximal" %}
-- It is maximal if no other item extends the generator.
{% endif %}
-- One row: (segment, codes, count{{ ", weight" if weighted else "" }}).
with generators as (
{% if level == 0 %}
    select segment as id, segment, {{ db.empty_list("int") }} as codes, baskets as count{{ ", weight" if weighted else "" }} from {{ generators }}
{% else %}
    select * from {{ generators }}
{% endif %}
),

extended as (
    select
        generators.id,
        array_agg(extensions.item) filter (where extensions.count = generators.count) as implied,
        bool_or(extensions.count < generators.count) as can_grow
    from generators
    join {{ extensions }} as extensions on extensions.generator = generators.id
    group by generators.id
)

select
    generators.segment,
    {{ db.descending("concat(generators.codes, coalesce(extended.implied, %s))" % db.empty_list("int")) }} as codes,
    generators.count{{ ", generators.weight" if weighted else "" }}
from generators
left join extended on extended.id = generators.id
{% if kind == "maximal" %}
where extended.can_grow is not true
{% endif %}
