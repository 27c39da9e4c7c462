{% set number = "try_cast(weight as double)" %}
{% set start = '%s counts a row several times, so it must be a whole number from 0 to a billion, but "%s" has ' % (option("weight"), name) %}
-- A weight must be a whole number.
select {{ start | literal }} || coalesce(min(cast(weight as string)), 'a gap') || '. Round or fill it in a query.' as problem
from {{ rows }}
where not coalesce({{ number }} between 0 and 1e9 and {{ number }} = round({{ number }}), false)
having count(*) > 0
