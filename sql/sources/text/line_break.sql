-- NumPy and pandas print a long array on several lines.
select left(value, 40)
from {{ values }}
where field in ({{ fields | join(", ") }}) and contains(value, chr(10)) and left(value, 1) not in ('[', '<')
order by 1
limit 1
