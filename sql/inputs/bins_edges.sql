{% from "inputs/bins_amount.sql" import amount %}
-- Where to cut each column. A value belongs to the bin that holds the middle of its rows, so a very
-- common value gets a bin to itself; a cut falls between two values in different bins.
-- One row: (column, the value below the cut, the value above it).
{% for alias, (type, count) in columns.items() %}
select '{{ alias }}', cast(below as string), cast(amount as string)
from (
    select amount, bin, lag(amount) over (order by amount) as below, lag(bin) over (order by amount) as bin_below
    from (
        select
            amount,
            floor({{ count }} * (sum(count(*)) over (order by amount) - count(*) / 2) / sum(count(*)) over ()) as bin
        from (select {{ amount(alias, type) }} as amount from {{ rows }}) as amounts
        where {{ db.is_finite("amount") }}
        group by amount
    ) as placed
) as neighbours
where bin > bin_below
{% if not loop.last %}
union all
{% endif %}
{% endfor %}
