{% from "sources/bins_amount.sql" import amount %}
-- The values of a binned column that are not numbers, or not dates. A blank is only a gap.
-- One row: (how many, one of them).
select count(*), min(cast({{ column }} as string))
from {{ rows }}
where {{ "try_cast(%s as double)" % column if bins.type == "double" else amount(column, bins.type, layout=bins.layout) }} is null
    and trim(cast({{ column }} as string)) <> ''
