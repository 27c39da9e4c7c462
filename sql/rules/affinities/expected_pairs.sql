{% from "macros/common.sql" import also %}
{% from "rules/affinities/formulas.sql" import exact_sum, size_factor %}
-- The baskets in which two unrelated items would meet. In each band of size that is
-- count(a) * count(b) / baskets, times a factor for the room that one item leaves the other.
-- One row: (segment, codes{{ also(carried) }}, expected).
with pairs as (
    select segment{{ also(carried) }}, {{ db.element("codes", 1) }} as a, {{ db.element("codes", 2) }} as b
    from {{ pairs | nest }} as pairs
{% if relatives is not none %}
    anti join {{ relatives }} as relatives using (segment, codes)
{% endif %}
),

by_band as (
    select
        pairs.*,
        a.count * (b.count / bands.baskets)
            * {{ size_factor("(1 - a.count / bands.baskets)", "(1 - b.count / bands.baskets)", 2) }} as expected
    from pairs
    join {{ model.band_items }} as a on a.segment = pairs.segment and a.item = pairs.a
    join {{ model.band_items }} as b on b.segment = pairs.segment and b.item = pairs.b and b.band = a.band
    join {{ model.bands }} as bands on bands.segment = a.segment and bands.band = a.band
    where bands.largest >= 2
)

select segment, {{ db.list("a, b") }} as codes{{ also(carried) }}, {{ exact_sum("expected") }} as expected
from by_band
group by segment, a, b{{ also(carried) }}
