-- The columns whose items are many different numbers.
select name
from (select {{ db.explode(db.list(names | map("literal") | join(", "))) }} as name) as names
join {{ dictionary }} as dictionary on left(dictionary.value, length(name) + 1) = name || '='
group by name
having count(distinct value) > {{ many }} and bool_and(try_cast(substr(value, length(name) + 2) as double) is not null)
order by name
