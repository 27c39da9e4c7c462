-- The items that survive at each support; with segments, in the one that keeps the most.
select min_support, max(items) from ({{ rows }}) as result group by min_support order by min_support
