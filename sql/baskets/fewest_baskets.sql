{% from "macros/common.sql" import also %}
-- A number of baskets that there almost surely are: 1 key in {{ one_in }} is counted, less five standard errors.
-- The 1 keeps the sample apart from any split that the user made by the same hash.
-- One row: (baskets{{ also(entries.by) }}).
select cast({{ one_in }} * (count(*) - 5 * sqrt(count(*))) as bigint) as baskets{{ also(entries.by) }}
from (
    select distinct {{ entries.keys | join(", ") }}{{ also(entries.by) }}
    from (
        {{ entries | nest(2) }}
    ) as entries
    where {{ db.bucket((entries.keys | join(", ")) ~ ", 1", one_in) }} = 0
) as sampled
{% if entries.by %}
group by {{ entries.by | join(", ") }}
{% endif %}
