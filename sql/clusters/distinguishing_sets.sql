{% if level == 2 %}
-- Distinguishing sets of {{ "one value" if kappa == 1 else "one value, or of two similar values" }}. Sets with the same common
-- neighbours extend to the same projection, so one of them is enough.
-- One row: (attribute, through, neighbours, member).
select attribute, through, neighbours, min(left_value) as member
from {{ similarities }}
{% if kappa == 1 %}
where left_value = right_value
{% endif %}
group by attribute, through, neighbours
{% else %}
-- Distinguishing sets of up to {{ level }} values: a smaller set and one more value, similar to its
-- members, which leaves the neighbours that it shares with them.
-- One row: (attribute, through, neighbours, member).
with similar_values as (
    select through, left_value as value, right_value as added from {{ similarities }}
    union
    select through, right_value, left_value from {{ similarities }}
),

larger as (
    select sets.attribute, sets.through, array_sort(array_agg(sets.neighbour)) as neighbours, sets.member
    from (select *, {{ db.explode("neighbours") }} as neighbour from {{ sets }}) as sets
    join similar_values on similar_values.through = sets.through and similar_values.value = sets.member
    semi join {{ connections }} as connections
        on connections.value = similar_values.added and connections.other_value = sets.neighbour
    group by sets.attribute, sets.through, sets.neighbours, sets.member, similar_values.added
)

select attribute, through, neighbours, min(member) as member
from (select * from {{ sets }} union all select * from larger) as every_size
group by attribute, through, neighbours
{% endif %}
