-- What each column holds.
-- One row: (position, values, rows filled, mean words, whether it counts up from 0 or 1, what it looks like).
select
    position,
    count(*),
    cast(sum(frequency) as bigint),
    avg(1 + length(value) - length(replace(value, ' ', ''))),
    min(try_cast(value as double)) in (0, 1)
        and count(*) >= 0.95 * (max(try_cast(value as double)) - min(try_cast(value as double)) + 1),
    case
    {% for kind, pattern in patterns.items() %}
        when bool_and({{ db.matches("value", pattern) }}) then '{{ kind }}'
    {% endfor %}
    end
from {{ counts }}
group by position
