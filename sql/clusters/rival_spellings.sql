{% from "clusters/plain.sql" import plain %}
-- The values that the table keeps apart although they have one plain spelling, as 1.1 and 1.10.
-- One row: (value, rival), both ways round.
with spelt as (
    select
        value,
        attribute,
        {{ plain("label") | nest(2) }} as plain
    from {{ domains }}
)

select a.value, b.value as rival
from spelt as a
join spelt as b on a.attribute = b.attribute and a.plain = b.plain and a.value <> b.value
