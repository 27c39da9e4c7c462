{% from "macros/common.sql" import also %}
{# Each amount's bin, from a running total of the rows. #}
select
    amount,
    floor({{ count }} * (sum({{ rows_of_amount }}) over (order by amount) - {{ rows_of_amount }} / 2) / sum({{ rows_of_amount }}) over ()) as bin
from (
    select {{ value }} as amount{{ also(carried) }}
    from {{ rows | nest }} as source
) as amounts
where {{ db.is_finite("amount") }}
group by amount
