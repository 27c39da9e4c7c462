{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import is_frequent %}
-- Count each candidate's baskets, unless its count is implied, and keep those with enough.
-- One row: as at level 1, and the `sibling` that the parent was joined with.
with counted as (
    select id, count{{ also(mass.extra) }}
    from {{ counted | nest }} as counts
    union all
    select id, bound{{ also(mass.extra) }} from {{ candidates }} where is_implied
)

select
    candidates.id,
    parent.segment,
    candidates.parent,
    candidates.sibling,
    candidates.item,
    candidates.others,
    array_append(parent.codes, cast(candidates.item as int)) as codes,
    parent.count as parent_count,
    candidates.bound,
    counted.count{{ also(mass.extra, "counted") }}
from counted
join {{ candidates }} as candidates on candidates.id = counted.id
join {{ parents }} as parent on parent.id = candidates.parent
join {{ thresholds }} as thresholds on thresholds.segment = parent.segment
where {{ is_frequent("counted", mass) }}
