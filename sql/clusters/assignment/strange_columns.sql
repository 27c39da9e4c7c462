-- The columns that have no value in common with the clusters.
select scope from {{ matches }} group by scope having count(known) = 0 order by scope
