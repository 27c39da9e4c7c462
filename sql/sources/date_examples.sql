select position, min(value)
from {{ counts }}
where position in ({{ positions | join(", ") }})
group by position
having bool_and({{ db.matches("value", date) }})
