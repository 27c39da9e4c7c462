-- Pairs of frequent items of which one is a category of the other.
-- One row: (parent, sibling), the ids at level 1.
with items as (
    select frequent.id, frequent.segment, frequent.item, dictionary.value
    from {{ items }} as frequent
    join {{ dictionary }} as dictionary on dictionary.segment = frequent.segment and dictionary.code = frequent.item
)

select distinct
    case when a.item > b.item then a.id else b.id end as parent,
    case when a.item > b.item then b.id else a.id end as sibling
from {{ ancestors | nest(0) }} as ancestors
join items as a on a.value = ancestors.item
join items as b on b.value = ancestors.ancestor and b.segment = a.segment
