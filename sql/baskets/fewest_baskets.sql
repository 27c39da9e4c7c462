{% from "macros/common.sql" import also, rough_weight %}
-- A {{ "number" if entries.mass.is_count else "weight" }} of baskets that there almost surely is: 1 key in {{ one_in }} is counted, less five standard errors.
-- The 1 keeps the sample apart from any split that the user made by the same hash.
-- One row: (total{{ also(entries.by) }}).
{% if entries.mass.is_count %}
select cast({{ one_in }} * (count(*) - 5 * sqrt(count(*))) as bigint) as total{{ also(entries.by) }}
{% else %}
select {{ one_in }} * (sum(weight) - 5 * sqrt(sum(weight * weight))) as total{{ also(entries.by) }}
{% endif %}
from (
    select distinct {{ entries.keys | join(", ") }}{{ also(entries.by) }}{{ "" if entries.mass.is_count else ", %s as weight" % rough_weight() }}
    from (
        {{ entries | nest(2) }}
    ) as entries
    where {{ db.bucket((entries.keys | join(", ")) ~ ", 1", one_in) }} = 0
) as sampled
{% if entries.by %}
group by {{ entries.by | join(", ") }}
{% endif %}
