{% from "clusters/segments/classes.sql" import lines %}
-- How many rows of each class have each value, in millionths of a row.
-- One row: (value, attribute, share, n1, n2, ...).
select
    cells.value, fitted.attribute, fitted.share,
    {{ lines(classes, "sum(case when class = # then 1e6 * cells.weight else 0e0 end) as n#", 1) }}
from {{ cells }} as cells
join {{ members }} as members on members.row_id = cells.row_id
join {{ values }} as fitted on fitted.value = cells.value
group by cells.value, fitted.attribute, fitted.share
