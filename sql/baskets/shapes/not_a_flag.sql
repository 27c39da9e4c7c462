{% from "baskets/shapes/flag_words.sql" import FALSE, TRUE, is_among, named_cells, number %}
-- A value in a column of text that is neither true, false, a number nor the column's name.
select 'The column "' || cell.name || '" holds "' || cell.value
    || {{ ('", which is not true, false or a number. Name the flag columns, or give this one another role, such as %s.' % option("basket")) | literal }} as problem
from (
    select {{ db.explode(db.filter(named_cells(columns), "cell", "cell.value not in ('0', '1')")) | nest }} as cell
    from {{ rows | nest }} as source
) as cells
where {{ number("cell.value") }} is null and trim(cell.value) <> cell.name
    and not {{ is_among("cell.value", TRUE + FALSE) }}
order by problem
limit 1
