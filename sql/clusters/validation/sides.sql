-- The candidates, numbered from 0, with every leader's twins put back.
{% if min_share %}
-- One with a side that holds too few rows cannot reach the minimum share, and is left out.
{% endif %}
-- One row: (candidate, attribute, members, frequency, domain_size, total).
with sides as (
    select
        members.id,
        domains.attribute,
        array_sort(array_agg(domains.value)) as members,
        cast(sum(domains.frequency) as bigint) as frequency,
        domains.domain_size,
        domains.total
    from (
        select id, {{ db.explode("members") }} as leader
        from (select members, row_number() over (order by members) as id from {{ regions }}) as numbered
    ) as members
    join {{ twins }} as twins on twins.leader = members.leader
    join {{ domains }} as domains on domains.value = twins.value
    group by members.id, domains.attribute, domains.domain_size, domains.total
)

select dense_rank() over (order by id) - 1 as candidate, attribute, members, frequency, domain_size, total
from (select *, min(frequency) over (partition by id) as at_most from sides) as bounded
{% if min_share %}
where {{ db.wide("at_most") }} * {{ min_share.denominator }} >= {{ db.wide("total") }} * {{ min_share.numerator }}
{% endif %}
