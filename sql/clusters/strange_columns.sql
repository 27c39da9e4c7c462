-- For each column that shares no value with the clusters, how many are only spelt differently.
select attribute, count(known) from {{ spellings }} group by attribute order by attribute
