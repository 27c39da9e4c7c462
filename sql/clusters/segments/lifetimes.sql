-- The numbers of classes among which each class is one.
select class, min(k), max(k) from {{ hierarchy }} group by class order by class
