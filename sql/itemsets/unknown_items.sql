-- The named items that the data does not have.
select name
from (select {{ db.explode(db.list(items.texts | map("literal") | join(", "))) }} as name) as named
anti join {{ dictionary }} as dictionary
    on {{ "dictionary.value = try_cast(name as %s)" % items.cast_to if items.cast_to else "cast(dictionary.value as string) = name" }}
order by name
