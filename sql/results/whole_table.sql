select * from {{ parts | map("identifier") | join(".") }}
