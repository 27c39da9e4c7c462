select distinct attribute as scope, value
from {{ cells | nest(0) }} as cells
where value is not null and attribute in (
    select scope
    from (
        {{ known | nest(2) }}
    ) as known
)
