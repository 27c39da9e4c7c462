{% from "clusters/summaries/both_ways.sql" import both_ways %}
-- An attribute copies another if that one's values all but settle its own, as a city does its
-- country. Values that are too common to be connected are left out of the reckoning. Of two that
-- settle each other, the later is the copy.
-- One row: (attribute, original, is_exact), where an exact copy has as many values.
with settled as (
    select b.attribute, a.attribute as original, b.domain_size = a.domain_size as is_exact, sum(together) as frequency
    from (
        {{ both_ways(pairs, ["together"]) | nest(2) }}
    ) as pairs
    join {{ domains }} as a on a.value = pairs.value
    join {{ domains }} as b on b.value = pairs.other_value
    where together >= 0.95 * a.frequency
        and (b.domain_size < a.domain_size or (b.domain_size = a.domain_size and b.attribute > a.attribute))
    group by b.attribute, a.attribute, b.domain_size, a.domain_size
),

connectable as (
    select attribute, sum(frequency) as frequency
    from {{ domains }}
    where {{ db.wide("frequency") }} * {{ alpha.numerator }} < {{ db.wide("total") }} * {{ alpha.denominator }}
    group by attribute
)

select settled.attribute, settled.original, settled.is_exact
from settled
join connectable on connectable.attribute = settled.attribute
where settled.frequency >= 0.95 * connectable.frequency
