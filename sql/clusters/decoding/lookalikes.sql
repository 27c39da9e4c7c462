-- The attributes with values that a collation could take for one.
select attribute
from {{ domains }}
group by attribute
having count(distinct {{ db.loose("label") }}) < count(*)
