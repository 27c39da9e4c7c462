{% from "joins.sql" import planned_apart %}
-- Each region's sides in order of what they say. The information in two sides is their common rows
-- times the logarithm of their lift. The best two go first, and the rest by the sum of theirs.
-- One row: a side, with its place.
with members as (
    select candidate, attribute, part / whole as share, total, {{ db.explode("members") }} as value from {{ sides }}
),

-- On its own, so that the members of a region are never joined with each other first.
connected as {{ planned_apart() }}(
    select members.candidate, members.attribute, members.share, members.total, pairs.other_value, pairs.together
    from members
    join {{ pairs }} as pairs on pairs.value = members.value
),

two_sides as (
    select
        a.candidate,
        {{ db.list("a.attribute, b.attribute") }} as attributes,
        cast(round(1000 * sum(together) * ln(sum(together) / (a.total * a.share * b.share))) as bigint) as information
    from connected as a
    join members as b on b.candidate = a.candidate and b.value = a.other_value
{% if copies %}
    anti join {{ copies }} as copies
        on least(copies.attribute, copies.original) = a.attribute and greatest(copies.attribute, copies.original) = b.attribute
{% endif %}
    group by a.candidate, a.attribute, b.attribute, a.total, a.share, b.share
),

each_side as (
    select candidate, attribute, min(place) = 1 as is_best, sum(information) as information
    from (
        select candidate, information, place, {{ db.explode("attributes") }} as attribute
        from (select *, row_number() over (partition by candidate order by information desc, attributes) as place from two_sides) as ranked
    ) as ends
    group by candidate, attribute
)

select
    sides.*,
    row_number() over (
        partition by sides.candidate order by is_best desc nulls last, information desc nulls last, sides.attribute
    ) as place
from {{ sides }} as sides
left join each_side on each_side.candidate = sides.candidate and each_side.attribute = sides.attribute
