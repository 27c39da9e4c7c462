{% from "macros/itemsets.sql" import is_frequent %}
-- Count each candidate's baskets, and eliminate the candidates with too few.
-- One row: as at level 1, with the sibling.
with counted as (
    {{ counted | nest }}
{% if not weighted %}
    union all
    -- If dropping an item from some subset leaves its baskets the same, that holds for the
    -- candidate too: it has the count of its rarest subset, and need not be counted.
    select id, bound from {{ candidates }} where is_implied
{% endif %}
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
    counted.count{{ ", counted.weight" if weighted else "" }}
from counted
join {{ candidates }} as candidates on candidates.id = counted.id
join {{ parents }} as parent on parent.id = candidates.parent
join {{ thresholds }} as thresholds on thresholds.segment = parent.segment
where {{ is_frequent("counted", weighted) }}
