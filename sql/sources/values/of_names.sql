select '' as scope, {{ db.explode(db.list(texts | map("literal") | join(", "))) }} as value
