{% from "sources/weight.sql" import rows_in_group %}
{% from "sources/bins_amount.sql" import amount, amount_text %}
-- Where to cut each column. A value belongs to the bin that holds the middle of its rows, so a very
-- common value gets a bin to itself; a cut falls between two values in different bins.
-- One row: (name, below, above), the values on both sides of a cut.
{% for alias, (type, count, layout) in columns.items() %}
select '{{ alias }}' as name, {{ amount_text("below", type) }} as below, {{ amount_text("amount", type) }} as above
from (
    select min(amount) as amount, lag(max(amount)) over (order by bin) as below
    from (
{% set value, rows_of_amount = amount(alias, type, layout=layout), rows_in_group(carried) %}
        {% filter nest(2) %}{% include "running_bins.sql" %}{% endfilter %}

    ) as placed
    group by bin
) as neighbours
where below is not null
{% if not loop.last %}
union all
{% endif %}
{% endfor %}
