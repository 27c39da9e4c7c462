{% from "itemsets/macros.sql" import is_frequent %}
-- Count each candidate's baskets, and eliminate the candidates with too few.
-- One row: as at level 1, with the sibling.
with counted as (
    {{ counted | nest }}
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
