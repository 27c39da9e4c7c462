-- The columns that spell a value of the clusters in another way, each with an example.
select scope, min(value) from {{ matches }} where known <> value group by scope order by scope
