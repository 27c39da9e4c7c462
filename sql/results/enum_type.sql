enum({{ values | map("literal") | join(", ") }})
