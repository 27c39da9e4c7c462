-- How many rows it takes to join the members of these sets to their connections.
select coalesce(sum(degrees.degree), 0)
from (select {{ db.explode("members") }} as value from {{ sets }}{{ " where unchecked" if unchecked else "" }}) as members
join (select value, count(*) as degree from {{ connections }} group by value) as degrees using (value)
