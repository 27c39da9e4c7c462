-- The columns that the condition tests, under their names and in their types. Where it
-- means the text as written, it names the field. Another check stops at a value that does not fit.
select
    *{% for name, type in types.items() %},
    try_cast({{ fields[name] }} as {{ type }}) as {{ name | identifier }}{% endfor %}

from {{ staged }}
