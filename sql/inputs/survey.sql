-- What each column holds.
-- One row: (position, values, rows filled, mean words, lowest, highest, what it looks like).
select
    position,
    count(*),
    cast(sum(frequency) as bigint),
    avg(1 + length(value) - length(replace(value, ' ', ''))),
    min(try_cast(value as double)),
    max(try_cast(value as double)),
    case
    {% for kind, pattern in patterns.items() %}
        when bool_and({{ db.matches("value", pattern) }}) then '{{ kind }}'
    {% endfor %}
    end
from {{ counts }}
group by position
