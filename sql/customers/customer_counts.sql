-- The different customers among the baskets that hold each set, for sets of one length.
-- One row: (segment, codes, customers).
select tree.segment, tree.codes, counted.customers
from (
    select node, count(distinct customer) as customers
    from {{ matches | nest }} as matches
    group by node
) as counted
join {{ tree }} as tree on tree.id = counted.node
