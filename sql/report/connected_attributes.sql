-- The attributes, from the one with the most connected values down.
select name, attribute, count(*) from {{ connected }} group by name, attribute order by 3 desc, 2
