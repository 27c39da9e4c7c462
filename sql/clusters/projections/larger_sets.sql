-- Distinguishing sets of up to {{ level }} values: a smaller set and one more value that shares
-- some of its common neighbours, and so is similar to all its members.
-- One row: (attribute, through, neighbours).
with larger as (
    select sets.attribute, sets.through, array_sort(array_agg(sets.neighbour)) as neighbours
    from (
        select {{ db.row_id() }} as id, attribute, through, {{ db.explode("neighbours") }} as neighbour from {{ db.with_row_id(sets) }}
    ) as sets
    join {{ connections }} as added on added.other_value = sets.neighbour and added.attribute = sets.attribute
    group by sets.id, sets.attribute, sets.through, added.value
)

select attribute, through, neighbours from {{ sets }}
union
select attribute, through, neighbours from larger
