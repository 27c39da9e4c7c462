{% from "macros/common.sql" import also %}
-- The short sets whose counts the rules hold: their sides, and their wholes. A whole has the number
-- of the rule that is to speak for it, which is the most confident of those with one consequent.
-- One row: (items, count, baskets, id{{ also(by) }}).
with wholes as (
    select *, array_sort(concat(antecedent, consequent)) as items
    from {{ rows | nest }} as rules
    where {{ db.length("antecedent") }} + {{ db.length("consequent") }} <= {{ longest }}
        and count >= {{ min_count }}
        and lift > 1
{% if min_customers %}
        and customers >= {{ min_customers }}
{% endif %}
),

ranked as (
    select *, row_number() over (partition by items{{ also(by) }} order by {{ db.length("consequent") }}, confidence desc, sqlmine_number) as place
    from wholes
)

select items, count, baskets, sqlmine_number as id{{ also(by) }} from ranked where place = 1
{% for side in ("antecedent", "consequent") %}
union all
select distinct array_sort({{ side }}), {{ side }}_count, baskets, cast(null as bigint){{ also(by) }}
from {{ rows | nest(0) }} as rules
where {{ db.length(side) }} between 2 and {{ longest - 1 }}
{% endfor %}
