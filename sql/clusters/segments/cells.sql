-- The rows to fit on, a value at a time. NULL is no value.
-- One row: (row_id, weight, value).
select cells.row_id, cells.weight, fitted.stands_for as value
from (
    select sample.row_id, sample.weight, {{ db.explode(db.list("0, " ~ columns | join(", "))) }} as value
    from {{ sample }} as sample
    join {{ tuples }} as tuples on tuples.{{ db.row_id() }} = sample.row_id
) as cells
join {{ values }} as fitted on fitted.value = cells.value
