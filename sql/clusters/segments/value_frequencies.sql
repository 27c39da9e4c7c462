-- How many of each segment's rows have each value.
-- One row: (candidate, value, frequency).
select class as candidate, value, cast(sum(weight) as bigint) as frequency
from (
    select class, weight, {{ db.explode(db.list(columns | join(", "))) }} as value
    from {{ members }} as members
    join {{ tuples }} as tuples on tuples.{{ db.row_id() }} = members.row_id
) as cells
where value is not null
group by class, value
