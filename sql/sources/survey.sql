-- What each column holds, which decides how it is read. Whole numbers are quantities such as ages, and
-- not codes, if neighbours are about equally common and the last tenth of their range has few rows.
-- One row: (position, values, rows filled, mean words, shape of its numbers, what it looks like).
with numbers as (
    select position, value, frequency, nullif(try_cast(value as double), cast('nan' as double)) as number
    from {{ counts }}
),

highest as (select position, max(number) as highest from numbers group by position)

select
    numbers.position,
    count(*),
    cast(sum(numbers.frequency) as bigint),
    avg(1 + length(numbers.value) - length(replace(numbers.value, ' ', ''))),
    case
        when min(number) in (0, 1) and count(*) >= 0.95 * (max(number) - min(number) + 1) then
            case
                when 40 * sum(numbers.frequency) filter (where number > 0.9 * highest) < sum(numbers.frequency)
                    and 3 * sum(abs(numbers.frequency - following.frequency)) < sum(numbers.frequency)
                then 'thinning'
                else 'counting'
            end
        when 3 * count(*) >= max(number) - min(number) or avg(length(numbers.value)) >= 6.5 then 'serial'
    end,
    case
    {% for kind, pattern in patterns.items() %}
        when bool_and({{ db.matches("numbers.value", pattern) }}) then '{{ kind }}'
    {% endfor %}
    end
from numbers
join highest on highest.position = numbers.position
left join (select position, number - 1 as before, max(frequency) as frequency from numbers group by position, number - 1) as following
    on following.position = numbers.position and following.before = numbers.number
group by numbers.position
