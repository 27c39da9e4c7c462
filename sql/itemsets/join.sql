-- Join: two frequent itemsets that differ only in their last item make a candidate.
-- Itemsets grow from their rarest item toward commoner ones, which have lower codes.
-- A count is implied where a subset is no rarer than one of its own subsets.
-- One row: (parent, sibling, item, others, bound, is_implied).
select
    a.id as parent,
    b.id as sibling,
    b.item,
    a.others,
    least(a.count, b.count) as bound,
    a.count = a.bound or b.count = b.bound as is_implied
from {{ frequent }} as a
join {{ frequent }} as b
    on a.parent = b.parent
    and a.item > b.item
