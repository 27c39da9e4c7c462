-- The named items that the data does not have.
select name
from (select {{ db.explode(db.list(items.texts | map("literal") | join(", "))) }} as name) as named
anti join {{ dictionary }} as dictionary on {{ items.meet("dictionary.value") }} = {{ items.meet("name") }}
order by name
