{# Each amount's bin, from a running total of the rows. #}
select
    amount,
    floor({{ count }} * (sum(count(*)) over (order by amount) - count(*) / 2) / sum(count(*)) over ()) as bin
from (
    select {{ value }} as amount
    from {{ rows | nest }} as source
) as amounts
where {{ db.is_finite("amount") }}
group by amount
