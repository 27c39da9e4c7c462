select left(value, 40) from {{ values }} where field in ({{ fields | join(", ") }}) and contains(value, chr(10)) order by 1 limit 1
